package com.veni.webhooks.service;

/** The result of a call that creates or updates. */
public record Saved<T>(T value, boolean created) {}
