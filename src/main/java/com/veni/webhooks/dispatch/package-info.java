/** Lanes, attempts, leases and the background loops. */
@NullMarked
package com.veni.webhooks.dispatch;

import org.jspecify.annotations.NullMarked;
