package com.veni.webhooks.egress;

import com.veni.webhooks.core.AttemptError;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.util.NetUtil;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.net.InetSocketAddress;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The operator's HTTP proxy. It is asked to CONNECT to a checked address, and never learns a name to resolve. */
final class Proxy {
    final String host;
    final int port;
    private final String authorizationLine;
    private long answers;

    private Proxy(HttpUrl url) {
        host = url.host();
        port = url.port();
        authorizationLine = url.username().isEmpty()
                ? ""
                : "Proxy-Authorization: " + Request.basicAuthorization(url.username(), url.password()) + "\r\n";
    }

    static Proxy parse(String text) {
        HttpUrl url = HttpUrl.parse(text.contains("://") ? text : "http://" + text.strip());
        if (url == null || url.isHttps() || !url.encodedPath().equals("/") || url.query() != null) {
            // The value may hold a password, so it is not repeated.
            throw new IllegalArgumentException("expected a proxy URL such as http://proxy.internal:3128");
        }
        return new Proxy(url);
    }

    static Failure unavailable(@Nullable String detail) {
        return new Failure(AttemptError.PROXY_UNAVAILABLE, detail);
    }

    /** How many tunnels it has granted or refused. While this rises, the proxy is alive. */
    long answers() {
        return answers;
    }

    /** @param unreachable the failure to report if the proxy says that it cannot reach the target */
    @SuppressWarnings("FutureReturnValueIgnored") // a failed write is reported to exceptionCaught
    Future<Void> tunnel(Channel channel, InetSocketAddress target, Failure unreachable) {
        Promise<Void> opened = Promise.promise();
        HttpResponseDecoder decoder = new HttpResponseDecoder();
        channel.pipeline().addLast(decoder, new SimpleChannelInboundHandler<HttpObject>() {
            @Override
            protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
                if (part instanceof HttpResponse response) {
                    answers++;
                    int status = response.status().code();
                    if (status / 100 == 2) {
                        context.pipeline().remove(decoder);
                        // Later, so that whatever the decoder still emits ends here.
                        context.executor().execute(() -> {
                            if (!opened.future().isComplete()) {
                                context.pipeline().remove(this);
                                opened.complete();
                            }
                        });
                    } else {
                        // Proxies report a dead target with a 5xx, and their own rules and passwords with a 4xx.
                        opened.tryFail(status / 100 == 5 ? unreachable : unavailable("HTTP " + status));
                    }
                }
            }

            @Override
            public void channelInactive(ChannelHandlerContext context) {
                opened.tryFail(unavailable(null));
            }

            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                opened.tryFail(unavailable(null));
            }
        });
        String to = NetUtil.toSocketAddressString(NetUtil.toAddressString(target.getAddress()), target.getPort());
        String request = "CONNECT " + to + " HTTP/1.1\r\nHost: " + to + "\r\n" + authorizationLine + "\r\n";
        channel.writeAndFlush(ByteBufUtil.writeAscii(channel.alloc(), request), channel.voidPromise());
        return opened.future();
    }
}
