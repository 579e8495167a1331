/** The outbox and Kafka: readers that hand their messages to the service, and say how they are doing. */
@NullMarked
package com.veni.webhooks.source;

import org.jspecify.annotations.NullMarked;
