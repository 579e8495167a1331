package com.veni.webhooks.core;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** What kind of place an IP address is, after IANA's special-purpose registries. The first class that fits wins. */
public enum AddressClass {
    CLOUD_METADATA(
            "169.254.169.254", "169.254.170.2", "100.100.100.200", "168.63.129.16", "192.0.0.192", "fd00:ec2::254"),
    UNSPECIFIED("0.0.0.0/8", "::"),
    LOOPBACK("127.0.0.0/8", "::1"),
    PRIVATE("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"),
    UNIQUE_LOCAL("fc00::/7", "fec0::/10"),
    LINK_LOCAL("169.254.0.0/16", "fe80::/10"),
    CARRIER_GRADE_NAT("100.64.0.0/10"),
    BENCHMARKING("198.18.0.0/15", "2001:2::/48"),
    DOCUMENTATION("192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "2001:db8::/32", "3fff::/20"),
    MULTICAST("224.0.0.0/4", "ff00::/8"),
    /** 6to4, Teredo and local NAT64: a relay picks the IPv4 address, so it cannot be checked here. */
    TUNNEL("192.88.99.0/24", "2002::/16", "2001::/32", "64:ff9b:1::/48"),
    PROTOCOL_ASSIGNMENT(
            "192.0.0.0/24", "192.31.196.0/24", "192.52.193.0/24", "192.175.48.0/24", "2001::/23", "2620:4f:8000::/48"),
    /** Includes all of IPv6 outside 2000::/3, the only part that is allocated for global use. */
    RESERVED("240.0.0.0/4", "::/3", "4000::/2", "8000::/1"),
    PUBLIC;

    // IPv4-mapped and well-known NAT64 addresses lead to the IPv4 address in their last four bytes.
    private static final List<AddressRange> IPV4_INSIDE = parse("::ffff:0:0/96", "64:ff9b::/96");

    @SuppressWarnings("ImmutableEnumChecker") // an unmodifiable list of immutable ranges
    private final List<AddressRange> ranges;

    AddressClass(String... ranges) {
        this.ranges = parse(ranges);
    }

    public static AddressClass of(InetAddress address) {
        if (within(IPV4_INSIDE, address)) {
            return of(lastFourBytes(address));
        }
        return Arrays.stream(values())
                .filter(kind -> within(kind.ranges, address))
                .findFirst()
                .orElse(PUBLIC);
    }

    /** Such as {@code link-local}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static List<AddressRange> parse(String... ranges) {
        return Arrays.stream(ranges).map(AddressRange::parse).toList();
    }

    private static boolean within(List<AddressRange> ranges, InetAddress address) {
        return ranges.stream().anyMatch(range -> range.contains(address));
    }

    private static InetAddress lastFourBytes(InetAddress address) {
        try {
            return InetAddress.getByAddress(Arrays.copyOfRange(address.getAddress(), 12, 16));
        } catch (UnknownHostException e) {
            throw new AssertionError("Four bytes are always an address", e);
        }
    }
}
