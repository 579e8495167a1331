package com.veni.webhooks.blackbox;

import com.veni.webhooks.testing.Database;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

@Tag("system")
class OnPostgresIT {
    @Nested
    class CrashTests extends CrashCases {
        CrashTests() {
            super(Database.POSTGRESQL);
        }
    }

    @Nested
    class LimitTests extends LimitCases {
        LimitTests() {
            super(Database.POSTGRESQL);
        }
    }

    @Nested
    class LogTests extends LogCases {
        LogTests() {
            super(Database.POSTGRESQL);
        }
    }
}
