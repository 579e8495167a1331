package com.veni.webhooks.egress;

import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.egress.Memo.Timed;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.AddressedEnvelope;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.dns.DefaultDnsQuestion;
import io.netty.handler.codec.dns.DnsRawRecord;
import io.netty.handler.codec.dns.DnsRecord;
import io.netty.handler.codec.dns.DnsRecordType;
import io.netty.handler.codec.dns.DnsResponse;
import io.netty.handler.codec.dns.DnsResponseCode;
import io.netty.handler.codec.dns.DnsSection;
import io.netty.resolver.DefaultHostsFileEntriesResolver;
import io.netty.resolver.ResolvedAddressTypes;
import io.netty.resolver.dns.DnsNameResolver;
import io.netty.resolver.dns.DnsNameResolverBuilder;
import io.netty.resolver.dns.DnsNameResolverChannelStrategy;
import io.netty.resolver.dns.DnsServerAddressStream;
import io.netty.resolver.dns.DnsServerAddressStreamProviders;
import io.netty.util.NetUtil;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.internal.ContextInternal;
import io.vertx.core.net.HostAndPort;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks the hosts file and then DNS. It reads the replies itself, because a ready-made resolver hides what matters here:
 * the time to live, and whether the name is missing (the receiver's fault) or no server can say (ours).
 */
final class DnsLookup implements NameLookup {
    private static final long QUERY_TIMEOUT_MILLIS = 2000;
    private static final int TRIES_PER_SERVER = 2;
    // Some servers drop AAAA questions, which must not hold up a name that has IPv4 addresses.
    private static final long IPV6_GRACE_MILLIS = 250;
    private static final Duration LONGEST_LIFE = Duration.ofMinutes(5);
    private static final Timed<List<InetAddress>> NOTHING = new Timed<>(List.of(), LONGEST_LIFE);

    private final ContextInternal context;
    private final List<InetSocketAddress> configured;
    private @Nullable InetSocketAddress lastToAnswer;
    private @Nullable DnsNameResolver client;
    private @Nullable DefaultHostsFileEntriesResolver hostsFile;

    DnsLookup(Context context, List<String> servers) {
        this.context = (ContextInternal) context;
        this.configured = servers.stream().map(DnsLookup::parseServer).toList();
    }

    static InetSocketAddress parseServer(String text) {
        String server = text.strip();
        HostAndPort parts = NetUtil.isValidIpV6Address(server)
                ? HostAndPort.create(server, 53)
                : HostAndPort.parseAuthority(server, 53);
        InetAddress ip = parts == null ? null : NetUtil.createInetAddressFromIpAddressString(parts.host());
        if (parts == null || ip == null || parts.port() < 1) {
            throw new IllegalArgumentException("'" + server + "' is not an IP address and port such as 10.0.0.2:53");
        }
        return new InetSocketAddress(ip, parts.port());
    }

    @Override
    public Future<Timed<List<InetAddress>>> addressesOf(String host) {
        List<InetAddress> listed = hostsFile().addresses(host, ResolvedAddressTypes.IPV4_PREFERRED);
        if (listed != null && !listed.isEmpty()) {
            return Future.succeededFuture(new Timed<>(listed, LONGEST_LIFE));
        }
        List<InetSocketAddress> servers = servers(host);
        var ipv4 = ask(host, DnsRecordType.A, servers, 0);
        var ipv6 = ask(host, DnsRecordType.AAAA, servers, 0);
        return ipv4.transform(first -> {
            if (first.succeeded() && !first.result().value().isEmpty()) {
                return context.succeededFuture()
                        .compose(now -> ipv6)
                        .timeout(IPV6_GRACE_MILLIS, TimeUnit.MILLISECONDS)
                        .otherwise(NOTHING)
                        .map(second -> merge(first.result(), second));
            }
            return ipv6.transform(second -> {
                if (second.succeeded() && !second.result().value().isEmpty()) {
                    return ipv6;
                }
                return first.failed() ? ipv4 : Future.failedFuture(new Failure(AttemptError.NAME_NOT_FOUND, host));
            });
        });
    }

    private Future<Timed<List<InetAddress>>> ask(
            String host, DnsRecordType type, List<InetSocketAddress> servers, int tries) {
        if (tries == servers.size() * TRIES_PER_SERVER) {
            return Future.failedFuture(new Failure(AttemptError.DNS_UNAVAILABLE, host));
        }
        InetSocketAddress server = servers.get(tries % servers.size());
        return context.succeededFuture()
                .compose(now -> query(server, host, type))
                .map(reply -> {
                    try {
                        var answer = read(reply.content(), type);
                        lastToAnswer = server;
                        return answer;
                    } finally {
                        reply.release();
                    }
                })
                .recover(noAnswer -> ask(host, type, servers, tries + 1));
    }

    private Future<AddressedEnvelope<DnsResponse, InetSocketAddress>> query(
            InetSocketAddress server, String host, DnsRecordType type) {
        Promise<AddressedEnvelope<DnsResponse, InetSocketAddress>> reply = Promise.promise();
        var query = client().query(server, new DefaultDnsQuestion(host + ".", type));
        query.addListener(done -> reply.complete(query.getNow(), query.cause()));
        return reply.future();
    }

    private static Timed<List<InetAddress>> read(DnsResponse response, DnsRecordType type) {
        // SERVFAIL is also what a local resolver says when our own uplink is down, so it is not held against the name.
        if (!response.code().equals(DnsResponseCode.NOERROR) && !response.code().equals(DnsResponseCode.NXDOMAIN)) {
            throw new Failure(AttemptError.DNS_UNAVAILABLE, null);
        }
        List<InetAddress> addresses = new ArrayList<>();
        long seconds = LONGEST_LIFE.toSeconds();
        for (int i = 0; i < response.count(DnsSection.ANSWER); i++) {
            DnsRecord answer = response.recordAt(DnsSection.ANSWER, i);
            // Aliases count too: the answer is only as fresh as the shortest-lived link in its chain.
            seconds = Math.min(seconds, answer.timeToLive());
            if (answer.type().equals(type) && answer instanceof DnsRawRecord raw) {
                addresses.add(address(raw));
            }
        }
        return new Timed<>(addresses, Duration.ofSeconds(seconds));
    }

    private static InetAddress address(DnsRawRecord answer) {
        try {
            return InetAddress.getByAddress(ByteBufUtil.getBytes(answer.content()));
        } catch (UnknownHostException wrongLength) {
            throw new Failure(AttemptError.DNS_UNAVAILABLE, null);
        }
    }

    private static Timed<List<InetAddress>> merge(Timed<List<InetAddress>> first, Timed<List<InetAddress>> second) {
        return new Timed<>(
                Stream.concat(first.value().stream(), second.value().stream()).toList(),
                Collections.min(List.of(first.life(), second.life())));
    }

    /** Starts with the server that answered last, so that a dead one costs its time-out only once. */
    private List<InetSocketAddress> servers(String host) {
        List<InetSocketAddress> servers = new ArrayList<>(configured);
        if (servers.isEmpty()) {
            DnsServerAddressStream system =
                    DnsServerAddressStreamProviders.platformDefault().nameServerAddressStream(host);
            Stream.generate(system::next).limit(system.size()).forEach(servers::add);
        }
        Collections.rotate(servers, -Math.max(0, servers.indexOf(lastToAnswer)));
        return servers;
    }

    private DefaultHostsFileEntriesResolver hostsFile() {
        if (hostsFile == null) {
            hostsFile = new DefaultHostsFileEntriesResolver();
        }
        return hostsFile;
    }

    private DnsNameResolver client() {
        if (client == null) {
            var transport = context.owner().transport();
            client = new DnsNameResolverBuilder(context.nettyEventLoop())
                    .datagramChannelFactory(transport.datagramChannelFactory())
                    .socketChannelFactory(() ->
                            (SocketChannel) transport.channelFactory(false).newChannel())
                    // A new port for each question makes forged replies hard, and leaves no socket to close.
                    .datagramChannelStrategy(DnsNameResolverChannelStrategy.ChannelPerResolution)
                    .queryTimeoutMillis(QUERY_TIMEOUT_MILLIS)
                    .build();
        }
        return client;
    }
}
