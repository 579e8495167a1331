package com.veni.webhooks.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replays the fuzzers' seeds and findings. Jazzer's agent stays out of this JVM, where it would hook every test. */
class SavedInputsTest {
    private static final Map<String, Consumer<byte[]>> FUZZERS = Map.of(
            "Publish", PublishFuzzer::fuzzerTestOneInput,
            "Url", UrlFuzzer::fuzzerTestOneInput,
            "Cursor", CursorFuzzer::fuzzerTestOneInput,
            "Duration", DurationFuzzer::fuzzerTestOneInput);

    @ParameterizedTest
    @ValueSource(strings = {"Publish", "Url", "Cursor", "Duration"})
    void eachSavedInputPasses(String fuzzer) throws IOException {
        try (var inputs = Files.list(Path.of("src/test/resources/fuzz", fuzzer))) {
            assertThat(inputs)
                    .isNotEmpty()
                    .allSatisfy(input -> FUZZERS.get(fuzzer).accept(Files.readAllBytes(input)));
        }
    }
}
