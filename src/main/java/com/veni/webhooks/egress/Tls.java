package com.veni.webhooks.egress;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.veni.webhooks.core.Credentials.ClientCertificate;
import com.veni.webhooks.egress.Memo.Timed;
import io.netty.channel.Channel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.StandardConstants;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** Secures connections. Each identity has a context of its own, and so its own sessions to resume. */
final class Tls {
    private static final int REMEMBERED_IDENTITIES = 10_000;
    // A resumed session skips the certificate check, so none lives longer than this.
    private static final Duration CONTEXT_LIFE = Duration.ofHours(1);

    private final Context context;
    private final Memo<Route.Identity, SSLContext> contexts;
    // The arithmetic of handshakes takes milliseconds, which the event loop cannot spare. Idle threads end.
    private final ThreadPoolExecutor workers;
    private final @Nullable Path trustCa;
    private @Nullable ServerTrust trust;

    Tls(Context context, @Nullable Path trustCa, Clock clock) {
        this.context = context;
        this.trustCa = trustCa;
        this.contexts = new Memo<>(clock, REMEMBERED_IDENTITIES);
        int threads = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
        this.workers = new ThreadPoolExecutor(
                threads,
                threads,
                10,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                new DefaultThreadFactory("veni-tls", true));
        workers.allowCoreThreadTimeOut(true);
    }

    Future<SSLContext> contextOf(Route.Identity identity) {
        return contexts.get(
                identity,
                key -> Future.fromCompletionStage(
                        CompletableFuture.supplyAsync(
                                () -> new Timed<>(newContext(key.certificate()), CONTEXT_LIFE), workers),
                        context));
    }

    Future<Void> handshake(Channel channel, SSLContext tls, Route route, boolean named) {
        SSLEngine engine = tls.createSSLEngine(route.host(), route.port());
        engine.setUseClientMode(true);
        if (named && NetUtil.createByteArrayFromIpAddressString(route.host()) == null) {
            SSLParameters parameters = engine.getSSLParameters();
            parameters.setServerNames(List.of(new HostName(route.host())));
            engine.setSSLParameters(parameters);
        }
        SslHandler handler = new SslHandler(engine, workers);
        handler.setHandshakeTimeoutMillis(0);
        Promise<Void> secured = Promise.promise();
        handler.handshakeFuture().addListener(done -> secured.complete(null, done.cause()));
        channel.pipeline().addFirst(handler);
        return secured.future();
    }

    private SSLContext newContext(@Nullable ClientCertificate certificate) {
        try {
            SSLContext tls = SSLContext.getInstance("TLS");
            KeyManager[] keys = certificate == null ? new KeyManager[0] : ClientKeys.load(certificate);
            tls.init(keys, new TrustManager[] {trust()}, null);
            return tls;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private synchronized ServerTrust trust() throws GeneralSecurityException {
        if (trust == null) {
            trust = new ServerTrust(trustCa);
        }
        return trust;
    }

    /** The JDK's own class refuses names with an underscore, and by itself it sends no name that lacks a dot. */
    private static final class HostName extends SNIServerName {
        HostName(String host) {
            super(StandardConstants.SNI_HOST_NAME, host.getBytes(US_ASCII));
        }
    }
}
