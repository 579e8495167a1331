/** Whole operations on the database: shared SQL, and a thin dialect for SQLite and for PostgreSQL. */
@NullMarked
package com.veni.webhooks.store;

import org.jspecify.annotations.NullMarked;
