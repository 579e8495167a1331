package com.veni.webhooks.core;

/** One header of an outgoing request. */
public record Header(String name, String value) {
    @Override
    public String toString() {
        return name + ": [hidden]";
    }
}
