/** The HTTP API: a thin way in, with no SQL and no rules. */
@NullMarked
package com.veni.webhooks.api;

import org.jspecify.annotations.NullMarked;
