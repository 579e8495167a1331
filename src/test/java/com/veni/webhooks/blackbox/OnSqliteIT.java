package com.veni.webhooks.blackbox;

import com.veni.webhooks.testing.Database;
import org.junit.jupiter.api.Nested;

class OnSqliteIT {
    @Nested
    class CrashTests extends CrashCases {
        CrashTests() {
            super(Database.SQLITE);
        }
    }

    @Nested
    class LimitTests extends LimitCases {
        LimitTests() {
            super(Database.SQLITE);
        }
    }

    @Nested
    class LogTests extends LogCases {
        LogTests() {
            super(Database.SQLITE);
        }
    }

    @Nested
    class StartupTests extends StartupCases {}
}
