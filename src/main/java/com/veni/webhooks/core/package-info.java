/** Records and pure rules. Nothing here touches a socket, a file or a database. */
@NullMarked
package com.veni.webhooks.core;

import org.jspecify.annotations.NullMarked;
