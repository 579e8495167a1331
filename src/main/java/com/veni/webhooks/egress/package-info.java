/** Everything that leaves the process: DNS, the address guard, TLS and HTTP. */
@NullMarked
package com.veni.webhooks.egress;

import org.jspecify.annotations.NullMarked;
