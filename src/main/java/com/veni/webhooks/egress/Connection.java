package com.veni.webhooks.egress;

import com.veni.webhooks.core.AttemptError;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import io.netty.util.concurrent.ScheduledFuture;
import io.vertx.core.Completable;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One HTTP/1.1 connection, which carries one request at a time. */
@SuppressWarnings("FutureReturnValueIgnored") // nothing waits for a close
final class Connection extends SimpleChannelInboundHandler<HttpObject> {
    private static final byte[] EMPTY = {};
    // Reading on to the end of a body saves the connection, but past this size a new one is cheaper.
    private static final int MAX_BODY_BYTES = 64 * 1024;
    // Once the status is known, the body is only an excerpt for the history.
    private static final long BODY_GRACE_MILLIS = 250;
    // Lenient, because a receiver that has taken the event must not get it again over a flaw in its headers.
    private static final HttpDecoderConfig DECODING = new HttpDecoderConfig()
            .setMaxHeaderSize(64 * 1024)
            .setStrictLineParsing(false)
            .setHeadersFactory(DefaultHttpHeadersFactory.headersFactory().withValidation(false));

    final Route route;
    final InetAddress address;
    long idleSince;

    private final Channel channel;
    private final Decoder decoder = new Decoder();
    private Request.Kind kind = Request.Kind.DELIVERY;
    private @Nullable Completable<Reply> listener;
    private @Nullable ChannelFuture write;
    private @Nullable ScheduledFuture<?> bodyGrace;
    private @Nullable HttpResponse head;
    private byte[] body = EMPTY;
    private int bodyBytes;
    private boolean heard;
    private boolean ended;

    Connection(Channel channel, Route route, InetAddress address) {
        this.channel = channel;
        this.route = route;
        this.address = address;
        channel.pipeline().addLast(decoder, this);
    }

    /** The listener is called once. If {@link #isOpen()} holds then, the connection is fit for another request. */
    void send(Request request, Completable<Reply> listener) {
        this.listener = listener;
        kind = request.kind();
        heard = false;
        ended = false;
        bodyBytes = 0;
        write = channel.writeAndFlush(request.encode(channel.alloc()));
    }

    boolean isOpen() {
        return channel.isActive() && !decoder.abandoned;
    }

    /** Whether any byte came back for the last request. */
    boolean heard() {
        return heard;
    }

    void onClose(Runnable action) {
        channel.closeFuture().addListener(closed -> action.run());
    }

    void close() {
        decoder.abandoned = true;
        channel.close();
    }

    /** Ends the exchange now: with the reply if its status has come, and otherwise with the given failure. */
    void abort(Failure failure) {
        close();
        finish(failure);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
        if (listener == null || ended) {
            close();
            return;
        }
        // Netty reports a status line that it cannot read as status 999.
        if (part instanceof HttpResponse response && isFinal(response)) {
            head = response;
        }
        if (part.decoderResult().isFailure()) {
            abort(new Failure(AttemptError.INVALID_RESPONSE, null));
        } else if (head != null && part instanceof HttpContent content) {
            keep(content.content());
            ended = part instanceof LastHttpContent;
            if (bodyBytes > MAX_BODY_BYTES) {
                body = kind == Request.Kind.QUESTION ? EMPTY : body;
                abort(new Failure(AttemptError.INVALID_RESPONSE, null));
            }
        }
    }

    /** Finishing only here shows up bytes after the reply, which could pass for the answer to the next request. */
    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        if (head == null) {
            return;
        }
        if (ended) {
            if (!reusableAfter(head)) {
                close();
            }
            finish(null);
        } else if (bodyGrace == null && kind != Request.Kind.QUESTION) {
            bodyGrace = channel.eventLoop()
                    .schedule(
                            () -> abort(new Failure(AttemptError.TIMEOUT, null)),
                            BODY_GRACE_MILLIS,
                            TimeUnit.MILLISECONDS);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        abort(new Failure(AttemptError.CONNECTION_CLOSED, null));
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        abort(NetworkErrors.onConnection(cause));
    }

    private static boolean isFinal(HttpResponse response) {
        int status = response.status().code();
        return (status >= 200 || status == 101)
                && (status != 999 || response.decoderResult().isSuccess());
    }

    private boolean reusableAfter(HttpResponse response) {
        // Some servers follow a 204 with the body that they announced, although it may have none.
        String length = response.headers().get(HttpHeaderNames.CONTENT_LENGTH);
        boolean bodyOwed = bodyBytes == 0 && length != null && !length.equals("0");
        return kind != Request.Kind.SOLE_DELIVERY
                && write != null
                && write.isSuccess()
                && response.status().code() != 101
                && !bodyOwed
                && !decoder.hasLeftovers()
                && HttpUtil.isKeepAlive(response);
    }

    private void keep(ByteBuf content) {
        int room = (kind == Request.Kind.QUESTION ? MAX_BODY_BYTES : Reply.EXCERPT_BYTES) - body.length;
        int taken = Math.min(room, content.readableBytes());
        bodyBytes += content.readableBytes();
        if (taken > 0) {
            body = Arrays.copyOf(body, body.length + taken);
            content.readBytes(body, body.length - taken, taken);
        }
    }

    private void finish(@Nullable Failure ifNoReply) {
        Completable<Reply> waiting = listener;
        Reply reply = head == null ? null : new Reply(head, body);
        listener = null;
        head = null;
        body = EMPTY;
        if (bodyGrace != null) {
            bodyGrace.cancel(false);
            bodyGrace = null;
        }
        if (waiting != null) {
            waiting.complete(reply, reply == null ? ifNoReply : null);
        }
    }

    private final class Decoder extends HttpResponseDecoder {
        // A TLS channel stays active for a moment after close().
        boolean abandoned;

        Decoder() {
            super(DECODING);
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object bytes) throws Exception {
            if (listener == null) {
                ReferenceCountUtil.release(bytes);
                close();
            } else {
                heard = true;
                super.channelRead(context, bytes);
            }
        }

        boolean hasLeftovers() {
            return actualReadableBytes() > 0;
        }
    }
}
