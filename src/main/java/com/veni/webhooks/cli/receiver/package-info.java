/** Commands for the receiving side: taking deliveries and checking their signatures. */
@NullMarked
package com.veni.webhooks.cli.receiver;

import org.jspecify.annotations.NullMarked;
