package com.veni.webhooks.core.registry;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Who is asking. */
public sealed interface Actor {
    Actor OPERATOR = new Operator("operator");
    /** The service acting on its own, as when it disables a failing subscription. */
    Actor SERVICE = new Operator("service");

    /** How the audit trail names this actor. */
    String label();

    record Operator(String label) implements Actor {}

    /** Someone who acts for one restaurant or partner, with the given key or by the operator's invitation. */
    record Member(long owner, @Nullable UUID key, String label) implements Actor {}

    record Publisher(String label) implements Actor {}
}
