package com.veni.webhooks.blackbox;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Installation;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;

/**
 * The node that the tests of one binding share, on the real clock. Its {@code fast} profile runs out in a moment,
 * and its {@code standard} profile waits longer than any test.
 */
final class SharedService implements AutoCloseable {
    final Database database;
    final Api admin;
    private final Installation installation;

    private SharedService(Database database) {
        this.database = database;
        installation = quickRetries(Installation.on(database));
        admin = installation.start().admin();
    }

    static Installation quickRetries(Installation installation) {
        return installation.with("--retry-fast=20ms,20ms,20ms,20ms,20ms", "--retry-standard=1h,1h,1h");
    }

    @Override
    public void close() {
        installation.close();
    }

    static final class Resolver extends TypeBasedParameterResolver<SharedService> {
        @Override
        public SharedService resolveParameter(ParameterContext parameter, ExtensionContext context) {
            ExtensionContext binding = context;
            while (binding.getElement().orElseThrow().getAnnotation(RunsOn.class) == null) {
                binding = binding.getParent().orElseThrow();
            }
            Database database =
                    binding.getRequiredTestClass().getAnnotation(RunsOn.class).value();
            return binding.getStore(ExtensionContext.Namespace.create(SharedService.class))
                    .computeIfAbsent(database, SharedService::new, SharedService.class);
        }
    }
}
