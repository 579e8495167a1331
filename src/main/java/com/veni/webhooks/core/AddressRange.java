package com.veni.webhooks.core;

import inet.ipaddr.AddressStringParameters.RangeParameters;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import inet.ipaddr.ipv4.IPv4Address;
import inet.ipaddr.ipv6.IPv6Address;
import java.net.InetAddress;

/** A CIDR block, or one address. */
public final class AddressRange {
    // A range that exempts addresses from the guard must mean what it seems to: no octal, wildcards or short forms.
    private static final IPAddressStringParameters STRICT = new IPAddressStringParameters.Builder()
            .allowEmpty(false)
            .allowAll(false)
            .allowPrefixOnly(false)
            .allowMask(false)
            .allowSingleSegment(false)
            .allow_inet_aton(false)
            .setRangeOptions(RangeParameters.NO_RANGE)
            .getIPv4AddressParametersBuilder()
            .allowLeadingZeros(false)
            .getParentBuilder()
            .toParams();

    private final IPAddress block;

    private AddressRange(IPAddress block) {
        this.block = block;
    }

    public static AddressRange parse(String text) {
        IPAddress address = new IPAddressString(text, STRICT).getAddress();
        if (address == null) {
            throw new IllegalArgumentException("'" + text.strip() + "' is not a CIDR range such as 10.0.0.0/8");
        }
        return new AddressRange(address.toPrefixBlock());
    }

    public boolean contains(InetAddress address) {
        byte[] bytes = address.getAddress();
        return block.contains(bytes.length == 4 ? new IPv4Address(bytes) : new IPv6Address(bytes));
    }
}
