package com.veni.webhooks.core.delivery;

import com.veni.webhooks.core.event.Event;

/** A claim, with the event to send. */
public record Job(Claim claim, Event event) {
    public int bytes() {
        return event.data().length;
    }
}
