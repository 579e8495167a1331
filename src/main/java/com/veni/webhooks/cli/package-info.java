/** Commands, settings and wiring. */
@NullMarked
package com.veni.webhooks.cli;

import org.jspecify.annotations.NullMarked;
