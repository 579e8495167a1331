package com.veni.webhooks.dispatch;

/** A place in a lane, held for one attempt by the given node. */
record Slot(Lane lane, long node, int bytes, boolean fresh) {}
