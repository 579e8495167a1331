package com.veni.webhooks.egress;

import com.veni.webhooks.core.AttemptError;
import io.netty.channel.ChannelException;
import io.netty.handler.ssl.NotSslRecordException;
import java.io.IOException;
import java.net.BindException;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Gives the exceptions of sockets and TLS their names, and with that their side. */
final class NetworkErrors {
    // Java has no types for these, only the operating system's words.
    private static final List<String> SHORTAGES = List.of(
            "Too many open files", "Cannot assign requested address", "No buffer space", "Cannot allocate memory");

    private NetworkErrors() {}

    static Failure onConnect(Throwable cause, Failure otherwise) {
        IOException io = find(cause, IOException.class);
        for (String shortage : SHORTAGES) {
            if (io != null && String.valueOf(io.getMessage()).contains(shortage)) {
                return new Failure(AttemptError.NO_LOCAL_SOCKET, shortage);
            }
        }
        if (find(cause, ChannelException.class) != null || io instanceof BindException) {
            return new Failure(AttemptError.NO_LOCAL_SOCKET, null);
        }
        return io != null || cause instanceof UnsupportedOperationException || cause instanceof IllegalArgumentException
                ? otherwise
                : Failure.of(cause);
    }

    static Failure onConnection(Throwable cause) {
        Failure named = find(cause, Failure.class);
        if (named != null) {
            return named;
        }
        IOException io = find(cause, IOException.class);
        if (io instanceof NotSslRecordException) {
            return new Failure(AttemptError.TLS_FAILED, "not TLS");
        }
        if (io instanceof SSLException && find(cause, ClosedChannelException.class) == null) {
            return new Failure(AttemptError.TLS_FAILED, io.getMessage());
        }
        return io != null ? new Failure(AttemptError.CONNECTION_CLOSED, null) : Failure.of(cause);
    }

    private static <T> @Nullable T find(Throwable top, Class<T> type) {
        for (Throwable cause = top; cause != null; cause = cause.getCause()) {
            if (type.isInstance(cause)) {
                return type.cast(cause);
            }
        }
        return null;
    }
}
