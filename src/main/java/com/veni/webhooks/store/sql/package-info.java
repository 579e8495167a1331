/** The connection to the database: pools, migrations, the single writer, and what differs between the two databases. */
@NullMarked
package com.veni.webhooks.store.sql;

import org.jspecify.annotations.NullMarked;
