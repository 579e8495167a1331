/** An event on its way in: parsing, checking, filtering, and the body that it becomes. */
@NullMarked
package com.veni.webhooks.core.event;

import org.jspecify.annotations.NullMarked;
