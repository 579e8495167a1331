package com.veni.webhooks.core;

/** The service cannot start. The message is one line for the operator, and names the setting where one is at fault. */
public final class CannotStart extends RuntimeException {
    public CannotStart(String message) {
        super(message.replaceAll("\\s*\\R\\s*", " "), null, false, false);
    }
}
