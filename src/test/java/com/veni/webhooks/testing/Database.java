package com.veni.webhooks.testing;

/** The two stores that the service runs on. */
public enum Database {
    SQLITE,
    POSTGRESQL
}
