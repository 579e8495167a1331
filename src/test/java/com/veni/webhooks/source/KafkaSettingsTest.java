package com.veni.webhooks.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.veni.webhooks.cli.Settings;
import com.veni.webhooks.core.CannotStart;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KafkaSettingsTest {
    @TempDir
    private Path folder;

    @Test
    void aFileFromWindowsReadsLikeAnyOther() throws IOException {
        assertThat(read("\uFEFFgroup.id = şube \r\n\r\n# note\r\nmax.poll.records=5\r\n"))
                .containsEntry("group.id", "şube")
                .isEqualTo(read("group.id=şube\nmax.poll.records=5"));
    }

    @Test
    void theFileCannotWeakenThePromise() throws IOException {
        assertThat(read("enable.auto.commit=true\nisolation.level=read_uncommitted\nauto.offset.reset=earliest"))
                .isEqualTo(read(""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            auto.offset.reset=latest                             | auto.offset.reset
            security.protocol=TLS                                | security.protocol
            max.poll.records=many                                | max.poll.records
            sasl.jaas.config=Module required password=my hunter2; | sasl.jaas.config
            ssl.truststore.location=C:\\users\\veni              | Malformed
            """)
    void aWrongFileStopsTheStartAndNamesTheCause(String line, String cause) {
        assertThatThrownBy(() -> read(line))
                .isInstanceOf(CannotStart.class)
                .hasMessageStartingWith("VENI_KAFKA_CONFIG: ")
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--kafka-servers=kafka", "--kafka-servers=kafka:99999", "--kafka-topics=order.*"})
    void aWrongValueIsRefused(String flag) {
        assertThatThrownBy(() -> Settings.parse(flag)).hasMessageContainingAll(flag.split("=", 2)[0], "expected");
    }

    @Test
    void topicsWithoutServersStopTheStart() {
        try (var installation = Installation.on(Database.SQLITE).with("--kafka-topics=orders")) {
            assertThatThrownBy(installation::start).hasMessageStartingWith("VENI_KAFKA_SERVERS is required");
        }
    }

    private Map<String, Object> read(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("kafka.properties"), text);
        return new KafkaSettings(List.of("127.0.0.1:9092"), List.of("orders"), file).properties();
    }
}
