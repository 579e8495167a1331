package com.veni.webhooks.core.delivery;

/** The state that a delivery goes to when its claim ends. */
public sealed interface Next {
    Status status();

    record Delivered() implements Next {
        @Override
        public Status status() {
            return Status.DELIVERED;
        }
    }

    record Waiting(Status status, long dueAt, int step) implements Next {}

    record Exhausted(ExhaustedReason reason) implements Next {
        @Override
        public Status status() {
            return Status.EXHAUSTED;
        }
    }

    /** Back to the queue, with no attempt made. */
    static Next released(Claim claim, long now) {
        return new Waiting(claim.step() == 0 ? Status.PENDING : Status.FAILED, now, claim.step());
    }
}
