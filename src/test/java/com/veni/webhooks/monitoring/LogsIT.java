package com.veni.webhooks.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Jar;
import com.veni.webhooks.testing.Json;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Receiver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogsIT {
    @Test
    void everyLineIsJsonWithTheDeliverysIdAndNoTracingCodeIsLoaded(@TempDir Path folder) throws IOException {
        Path classes = folder.resolve("classes.log");
        try (var installation = Installation.on(Database.SQLITE)
                        .withEnvironment("VENI_LOG_JSON", "true")
                        .withJavaOptions("-Xlog:class+load:file=" + classes);
                var receiver = new Receiver().answer(503)) {
            Jar jar = installation.startJar();
            Owner owner = jar.admin().newRestaurant();
            Hook hook = owner.subscribe(receiver);
            String delivery = owner.publish();
            hook.awaitStatus(delivery, "failed");
            jar.admin().get("/metrics").expect(200);
            jar.stop();

            assertThat(jar.log().lines().map(Json::parse))
                    .allSatisfy(line ->
                            assertThat(Instant.parse(Json.text(line, "time"))).isNotNull())
                    .anyMatch(line -> Json.text(line, "message").startsWith("Listening on"))
                    .anySatisfy(line -> {
                        assertThat(Json.text(line, "delivery")).isEqualTo(delivery);
                        assertThat(Json.text(line, "subscription")).isEqualTo(hook.id());
                        assertThat(Json.text(line, "message")).isEqualTo("failed");
                        assertThat(line.get("status_code").intValue()).isEqualTo(503);
                    });
            assertThat(Files.readAllLines(classes))
                    .anyMatch(line -> line.contains("monitoring.Meters"))
                    .noneMatch(line -> line.contains(" io.opentelemetry.") || line.contains("monitoring.Traces"));
        }
    }
}
