package com.veni.webhooks.dispatch;

import com.veni.webhooks.core.Texts;
import com.veni.webhooks.core.registry.EventType;
import com.veni.webhooks.core.registry.Owner;
import com.veni.webhooks.core.registry.Subscription;
import com.veni.webhooks.egress.Authorizer;
import com.veni.webhooks.store.Directory;
import io.vertx.core.Future;
import org.jspecify.annotations.Nullable;

/** The check that precedes every attempt. */
final class Authorization {
    private static final Future<Boolean> YES = Future.succeededFuture(true);
    private static final Future<Boolean> NO = Future.succeededFuture(false);

    private final Directory directory;
    private final @Nullable Authorizer authorizer;

    Authorization(Directory directory, @Nullable Authorizer authorizer) {
        this.directory = directory;
        this.authorizer = authorizer;
    }

    /** Fails if the check cannot be made. */
    Future<Boolean> check(Subscription subscription, String event) {
        Owner owner = directory.owner(subscription.owner());
        EventType type = directory.type(event);
        if (owner.suspended() || type == null || !type.audience().contains(owner.kind())) {
            return NO;
        }
        return authorizer == null
                ? YES
                : authorizer.allows(
                        subscription.id().toString(),
                        Texts.of(owner.kind()),
                        owner.ref().publicId(),
                        event);
    }
}
