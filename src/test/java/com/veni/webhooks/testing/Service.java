package com.veni.webhooks.testing;

import com.veni.webhooks.cli.Node;
import io.vertx.ext.web.Route;
import java.util.List;
import java.util.function.IntFunction;

/** A node that runs inside the test's JVM. An {@link Installation} makes these. */
public final class Service implements AutoCloseable {
    private final Node node;
    private final Api admin;
    private final IntFunction<Service> startOnPort;
    private boolean closed;

    Service(Node node, IntFunction<Service> startOnPort) {
        this.node = node;
        this.admin = new Api(node.port(), node.adminToken());
        this.startOnPort = startOnPort;
    }

    /** The operator's client. */
    public Api admin() {
        return admin;
    }

    public List<Route> routes() {
        return node.routes();
    }

    /** Stops this node and starts another with the installation's settings, on the same port: clients carry on. */
    public Service restart() {
        close();
        return startOnPort.apply(admin.port());
    }

    /** A graceful stop. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            node.close();
        }
    }
}
