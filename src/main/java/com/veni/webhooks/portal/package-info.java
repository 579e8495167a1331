/** The owners' portal and the operator's console: thin ways in, rendered on the server, with no SQL and no rules. */
@NullMarked
package com.veni.webhooks.portal;

import org.jspecify.annotations.NullMarked;
