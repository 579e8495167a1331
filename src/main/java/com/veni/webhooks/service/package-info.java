/** The use cases that the ways in share. */
@NullMarked
package com.veni.webhooks.service;

import org.jspecify.annotations.NullMarked;
