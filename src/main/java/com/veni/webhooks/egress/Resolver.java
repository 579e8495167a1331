package com.veni.webhooks.egress;

import com.veni.webhooks.egress.Memo.Timed;
import io.netty.util.NetUtil;
import io.vertx.core.Future;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.List;

/** Turns a name into addresses that have passed the guard. Nothing else is ever dialled. */
final class Resolver {
    private static final int REMEMBERED_NAMES = 50_000;
    private static final Duration FIXED = Duration.ofDays(1);
    private static final List<InetAddress> LOOPBACK = List.of(NetUtil.LOCALHOST4, NetUtil.LOCALHOST6);

    private final NameLookup lookup;
    private final Guard guard;
    private final Memo<String, List<InetAddress>> answers;

    Resolver(NameLookup lookup, Guard guard, Clock clock) {
        this.lookup = lookup;
        this.guard = guard;
        this.answers = new Memo<>(clock, REMEMBERED_NAMES);
    }

    Future<List<InetAddress>> resolve(String host) {
        return answers.get(host, this::resolveAfresh);
    }

    Future<Timed<List<InetAddress>>> resolveAfresh(String host) {
        return addressesOf(host).map(answer -> {
            guard.check(answer.value());
            return answer;
        });
    }

    private Future<Timed<List<InetAddress>>> addressesOf(String host) {
        InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
        if (literal != null) {
            return Future.succeededFuture(new Timed<>(List.of(literal), FIXED));
        }
        if (host.equals("localhost") || host.endsWith(".localhost")) {
            // Exempting either loopback address is enough to make the name work.
            List<InetAddress> allowed = LOOPBACK.stream().filter(guard::allows).toList();
            return Future.succeededFuture(new Timed<>(allowed.isEmpty() ? LOOPBACK : allowed, FIXED));
        }
        return lookup.addressesOf(host);
    }
}
