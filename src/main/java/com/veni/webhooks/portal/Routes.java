package com.veni.webhooks.portal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.veni.webhooks.core.Futures;
import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.registry.Owner;
import com.veni.webhooks.service.Services;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import java.security.MessageDigest;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Declares the pages, and serves each: check who asks, do the work on a worker, answer. */
final class Routes {
    private static final Logger LOG = LoggerFactory.getLogger(Routes.class);
    private static final String OWNER_VIEW = "/owners/:owner/portal";

    private enum Gate {
        OPEN,
        OWNER,
        OPERATOR,
        OPERATOR_AS_OWNER
    }

    private final Router router;
    private final Services services;
    private final Executor workers;

    Routes(Router router, Services services, Executor workers) {
        this.router = router;
        this.services = services;
        this.workers = workers;
        for (Site site : Site.values()) {
            router.post(site.path + "/*")
                    .handler(BodyHandler.create(false)
                            .setBodyLimit(Limits.REQUEST_BYTES)
                            .setMergeFormAttributes(false));
        }
    }

    /** A page that needs no sign-in. */
    void open(HttpMethod method, Site site, String path, Function<Visit, Answer> work) {
        add(method, site, path, Gate.OPEN, work);
    }

    void portal(HttpMethod method, String path, Function<Visit, Answer> work) {
        add(method, Site.PORTAL, path, Gate.OWNER, work);
    }

    void console(HttpMethod method, String path, Function<Visit, Answer> work) {
        add(method, Site.CONSOLE, path, Gate.OPERATOR, work);
    }

    /** An owner's page: in the portal, and in the console's view of any owner. */
    void owner(HttpMethod method, String path, Function<Visit, Answer> work) {
        portal(method, path, work);
        add(method, Site.CONSOLE, OWNER_VIEW + path, Gate.OPERATOR_AS_OWNER, work);
    }

    void refuseTheRest() {
        for (Site site : Site.values()) {
            router.route(site.path + "/*")
                    .handler(http -> serve(http, site, site == Site.PORTAL ? Gate.OWNER : Gate.OPERATOR, visit -> {
                        throw noSuchPage();
                    }))
                    .failureHandler(http -> serve(http, site, Gate.OPEN, visit -> {
                        throw http.statusCode() == 413
                                ? Refusal.of(
                                        Refusal.Kind.TOO_LARGE,
                                        "This request may have %s bytes. Send less.",
                                        Limits.REQUEST_BYTES)
                                : Refusal.of(
                                        Refusal.Kind.MALFORMED,
                                        "The request could not be read. Go back and try again.");
                    }));
        }
    }

    private void add(HttpMethod method, Site site, String path, Gate gate, Function<Visit, Answer> work) {
        var route = router.route(method, site.path + path);
        if (method.equals(HttpMethod.GET)) {
            route.method(HttpMethod.HEAD);
        }
        route.handler(http -> serve(http, site, gate, work));
    }

    /** All of it is off the event loop, which also sends the deliveries. */
    private void serve(RoutingContext http, Site site, Gate gate, Function<Visit, Answer> work) {
        if (!http.failed()) {
            // A malformed query fails the request here, and comes back through the failure handler.
            http.queryParams();
        }
        var unused = Futures.on(workers, () -> answer(http, new Visit(http, site, services), gate, work))
                .exceptionally(unanswered -> {
                    LOG.error("A page could not be sent", unanswered);
                    http.response().reset();
                    return false;
                });
    }

    private CompletableFuture<Boolean> answer(
            RoutingContext http, Visit visit, Gate gate, Function<Visit, Answer> work) {
        Responder responder = new Responder(http.response(), visit, workers);
        return Futures.on(Runnable::run, () -> responder.send(admit(visit, gate) ? work.apply(visit) : toDoor(visit)))
                .exceptionallyCompose(failure -> responder.fail(asRefusal(failure)));
    }

    private boolean admit(Visit visit, Gate gate) {
        String session = visit.browser.session(visit.site);
        if (gate == Gate.OWNER) {
            services.signIns.portal(session).ifPresent(visitor -> visit.admit(visitor.actor(), visitor.owner()));
        } else if (gate != Gate.OPEN) {
            services.signIns.console(session).ifPresent(operator -> visit.admit(operator, null));
        }
        if (gate != Gate.OPEN && !visit.signedIn()) {
            return false;
        }
        if (visit.posted() && (visit.browser.sentByAnotherSite() || (gate != Gate.OPEN && !carriesToken(visit)))) {
            throw Refusal.of(
                    Refusal.Kind.FORBIDDEN,
                    "This form is out of date, or came from another site. Load the page again and repeat it.");
        }
        if (gate == Gate.OPERATOR_AS_OWNER) {
            visit.admit(visit.actor(), namedOwner(visit, services));
        }
        return true;
    }

    static Owner namedOwner(Visit visit, Services services) {
        if (!visit.param("owner").matches("[0-9]{1,18}")) {
            throw noSuchPage();
        }
        return services.owners.get(visit.actor(), Long.parseLong(visit.param("owner")));
    }

    private static boolean carriesToken(Visit visit) {
        return MessageDigest.isEqual(
                visit.form.text("csrf").getBytes(UTF_8), visit.csrfToken().getBytes(UTF_8));
    }

    private static Answer toDoor(Visit visit) {
        boolean comeBack = visit.operator() && !visit.path().equals(visit.start());
        return new Answer.Redirect(
                visit.url(visit.site.door) + (comeBack ? Form.empty().query("next", visit.address()) : ""));
    }

    private static Refusal noSuchPage() {
        return Refusal.of(Refusal.Kind.NOT_FOUND, "There is no page at this address.");
    }

    private static @Nullable Refusal asRefusal(Throwable failure) {
        if (Futures.cause(failure) instanceof Refusal refusal) {
            return refusal;
        }
        LOG.error("A page failed", failure);
        return null;
    }
}
