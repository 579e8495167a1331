package com.veni.webhooks.core.registry;

import org.jspecify.annotations.Nullable;

/**
 * Who did what, and when.
 *
 * @param owner whose trail it shows in; null for the catalog
 * @param action such as {@code subscription.disabled}
 * @param subject the id or name of what was acted on
 * @param detail never a secret or a URL
 */
public record AuditEntry(long at, String actor, @Nullable Long owner, String action, String subject, String detail) {}
