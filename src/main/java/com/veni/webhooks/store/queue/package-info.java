/** The writes on a delivery's path. Each serves many callers with one statement. */
@NullMarked
package com.veni.webhooks.store.queue;

import org.jspecify.annotations.NullMarked;
