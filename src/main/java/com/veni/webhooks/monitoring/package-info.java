/** Metrics, traces and JSON logs. */
@NullMarked
package com.veni.webhooks.monitoring;

import org.jspecify.annotations.NullMarked;
