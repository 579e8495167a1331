package com.veni.webhooks.faults;

import java.util.Random;

/** One kind of fault. Its action causes it, ends it, and returns; other faults go on meanwhile. */
record Fault(String name, Action action) {
    interface Action {
        void run(Site site, Random random) throws Exception;
    }
}
