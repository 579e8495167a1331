package com.veni.webhooks.blackbox;

import com.veni.webhooks.testing.Database;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

@Tag("system")
@RunsOn(Database.POSTGRESQL)
class OnPostgresTest {
    @Nested
    class AccessTests extends AccessCases {}

    @Nested
    class AddressTests extends AddressCases {}

    @Nested
    class AuditTests extends AuditCases {}

    @Nested
    class AuthorizationTests extends AuthorizationCases {}

    @Nested
    class AutoRecoverTests extends AutoRecoverCases {}

    @Nested
    class AwkwardInputTests extends AwkwardInputCases {}

    @Nested
    class CatalogTests extends CatalogCases {}

    @Nested
    class CredentialTests extends CredentialCases {}

    @Nested
    class DisablingTests extends DisablingCases {}

    @Nested
    class FilterTests extends FilterCases {}

    @Nested
    class HistoryTests extends HistoryCases {}

    @Nested
    class InputTests extends InputCases {}

    @Nested
    class OperationalEventTests extends OperationalEventCases {}

    @Nested
    class OrderingTests extends OrderingCases {}

    @Nested
    class PaceTests extends PaceCases {}

    @Nested
    class PingTests extends PingCases {}

    @Nested
    class PublishingTests extends PublishingCases {}

    @Nested
    class ResponseTests extends ResponseCases {}

    @Nested
    class RetentionTests extends RetentionCases {}

    @Nested
    class RetryTests extends RetryCases {}

    @Nested
    class RotationTests extends RotationCases {}

    @Nested
    class SubscriptionTests extends SubscriptionCases {}

    @Nested
    class WireFormatTests extends WireFormatCases {}

    @Nested
    class StorageTests extends PostgresStorageCases {}
}
