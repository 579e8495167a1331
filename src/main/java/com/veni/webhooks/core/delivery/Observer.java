package com.veni.webhooks.core.delivery;

import com.veni.webhooks.core.event.Event;
import com.veni.webhooks.core.event.RoutedEvent;

/** Hears of work once it is on disk. Called on the delivery loop, so it must be quick and never block. */
public interface Observer {
    default void accepted(RoutedEvent event) {}

    /** A claim ended, with or without an attempt. */
    default void recorded(Event event, Outcome outcome) {}
}
