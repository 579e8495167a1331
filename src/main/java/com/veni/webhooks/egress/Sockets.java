package com.veni.webhooks.egress;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.vertx.core.Context;
import io.vertx.core.internal.ContextInternal;
import java.net.InetSocketAddress;

/** The one place where a TCP connection is opened. It takes addresses and resolves no names. */
interface Sockets {
    ChannelFuture connect(InetSocketAddress address);

    static Sockets on(Context context) {
        ContextInternal internal = (ContextInternal) context;
        Bootstrap bootstrap = new Bootstrap()
                .group(internal.nettyEventLoop())
                .channelFactory(internal.owner().transport().channelFactory(false))
                .disableResolver()
                // The request's own deadline covers connecting.
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 0)
                // A receiver may answer and hang up before a large body is written. Its answer is still to be read.
                .option(ChannelOption.AUTO_CLOSE, false)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {}
                });
        return bootstrap::connect;
    }
}
