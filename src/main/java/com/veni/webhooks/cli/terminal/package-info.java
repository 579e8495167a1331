/** What every command needs to talk to a terminal. */
@NullMarked
package com.veni.webhooks.cli.terminal;

import org.jspecify.annotations.NullMarked;
