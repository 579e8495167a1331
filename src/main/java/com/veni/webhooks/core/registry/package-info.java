/** What the operator and the owners set up: owners, keys, the catalog and subscriptions. */
@NullMarked
package com.veni.webhooks.core.registry;

import org.jspecify.annotations.NullMarked;
