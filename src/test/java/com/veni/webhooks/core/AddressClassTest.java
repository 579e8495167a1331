package com.veni.webhooks.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.util.NetUtil;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressClassTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            CLOUD_METADATA, 169.254.169.254 100.100.100.200 168.63.129.16 fd00:ec2::254 64:ff9b::a9fe:a9fe
            UNSPECIFIED, 0.0.0.0 0.255.255.255 ::
            LOOPBACK, 127.0.0.1 127.255.255.255 ::1 ::ffff:127.0.0.1 64:ff9b::7f00:1
            PRIVATE, 10.0.0.0 10.255.255.255 172.16.0.0 172.31.255.255 192.168.0.0 192.168.255.255 ::ffff:10.0.0.1
            UNIQUE_LOCAL, fc00:: fdff:ffff::1 fec0::1
            LINK_LOCAL, 169.254.0.0 169.254.255.255 fe80::1 febf::1
            CARRIER_GRADE_NAT, 100.64.0.0 100.127.255.255
            BENCHMARKING, 198.18.0.0 198.19.255.255 2001:2::1
            DOCUMENTATION, 192.0.2.1 198.51.100.1 203.0.113.255 2001:db8::1 3fff:fff::1
            MULTICAST, 224.0.0.1 239.255.255.255 ff02::1
            TUNNEL, 192.88.99.1 2002:7f00:1:: 2002:808:808:: 2001:0:4136:e378:8000:63bf:3fff:fdd2 64:ff9b:1::808:808
            PROTOCOL_ASSIGNMENT, 192.0.0.1 192.0.0.170 2001:10::1 2001:1ff::1
            RESERVED, 240.0.0.0 255.255.255.255 ::7f00:1 ::808:808 ::ffff:0:7f00:1 100::1 5f00::1 1fff::1 4000::1 fbff::1
            PUBLIC, 1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 128.0.0.0 169.253.255.255
            PUBLIC, 169.255.0.0 172.15.255.255 172.32.0.0 192.0.1.1 192.0.3.0 192.167.255.255 192.169.0.0 198.17.255.255
            PUBLIC, 198.20.0.0 223.255.255.255 2001:200::1 2001:db9::1 2003::1 2606:4700::1111 ::ffff:8.8.8.8 64:ff9b::808:808
            """)
    void namesTheClass(AddressClass expected, String addresses) {
        assertThat(addresses.split(" ", -1))
                .allSatisfy(text -> assertThat(AddressClass.of(NetUtil.createInetAddressFromIpAddressString(text)))
                        .as(text)
                        .isEqualTo(expected));
    }

    @Property(seed = "1", tries = 500)
    void wrappingInIpv6ChangesNothing(@ForAll @Size(4) byte[] ipv4) throws UnknownHostException {
        byte[] mapped = ByteBuffer.allocate(16).putInt(8, 0xffff).put(12, ipv4).array();
        byte[] nat64 = ByteBuffer.allocate(16).putInt(0, 0x64ff9b).put(12, ipv4).array();
        AddressClass plain = AddressClass.of(InetAddress.getByAddress(ipv4));

        assertThat(AddressClass.of(Inet6Address.getByAddress(null, mapped, -1))).isEqualTo(plain);
        assertThat(AddressClass.of(InetAddress.getByAddress(nat64))).isEqualTo(plain);
    }

    @Property(seed = "2", tries = 1000)
    void nothingThatTheJdkCallsLocalIsPublic(@ForAll @Size(16) byte[] bytes, @ForAll boolean ipv4)
            throws UnknownHostException {
        InetAddress address = InetAddress.getByAddress(Arrays.copyOf(bytes, ipv4 ? 4 : 16));
        boolean local = address.isAnyLocalAddress()
                || address.isLoopbackAddress()
                || address.isLinkLocalAddress()
                || address.isSiteLocalAddress()
                || address.isMulticastAddress();

        assertThat(local && AddressClass.of(address) == AddressClass.PUBLIC).isFalse();
    }
}
