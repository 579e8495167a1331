/** Commands that call a running service through its HTTP API. */
@NullMarked
package com.veni.webhooks.cli.client;

import org.jspecify.annotations.NullMarked;
