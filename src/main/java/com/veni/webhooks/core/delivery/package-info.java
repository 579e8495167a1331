/** A delivery on its way out: its states and the rules that move it between them. */
@NullMarked
package com.veni.webhooks.core.delivery;

import org.jspecify.annotations.NullMarked;
