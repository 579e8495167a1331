/** What the outbox and Kafka have in common: messages, how far they were read, and those that were refused. */
@NullMarked
package com.veni.webhooks.core.source;

import org.jspecify.annotations.NullMarked;
