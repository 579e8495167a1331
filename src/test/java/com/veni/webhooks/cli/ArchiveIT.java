package com.veni.webhooks.cli;

import static com.veni.webhooks.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Ports;
import com.veni.webhooks.testing.Program;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked away from the checkout and started through a link, as from the PATH. */
class ArchiveIT {
    @TempDir
    static Path scratch;

    private static Path home;
    private Process process;
    private Path log;

    @BeforeAll
    static void unpack() throws IOException {
        home = Files.createDirectory(scratch.resolve("my programs"));
        Program.run("", "tar", "-xzf", "target/veni.tar.gz", "--strip-components=1", "-C", home.toString());
        Files.createSymbolicLink(scratch.resolve("veni"), home.resolve("bin/veni"));
    }

    @AfterEach
    void stop() {
        if (process != null) {
            process.destroy();
            process.onExit().join();
        }
    }

    @Test
    void itRunsTheDemo() throws IOException {
        start("demo", "--port=0");

        assertThat(awaitLog("Ctrl-C")).contains("signature verified").doesNotContain("WARN");
    }

    @Test
    void itServesFromTheFolderItIsStartedInAndStopsCleanly() throws IOException {
        int port = Ports.free();
        start("serve", "--port=" + port);
        awaitLog("Listening on");

        Api admin = new Api(
                port, Files.readString(scratch.resolve("data/admin-token")).strip());
        admin.newRestaurant().publishMany(1);
        assertThat(admin.get("/metrics").body()).contains("veni_events_accepted_total 1.0");
        stop();
        assertThat(process.exitValue()).isZero();
        assertThat(Files.readAllLines(log)).allMatch(line -> line.contains(" INFO "));
    }

    @Test
    void everyLicenceAndNoticeOfABundledLibraryIsInTheJar() throws IOException {
        List<String> kept = new ArrayList<>();
        try (var product = new JarFile(home.resolve("lib/veni.jar").toFile())) {
            List<String> libraries = Stream.of(
                            System.getProperty("java.class.path").split(File.pathSeparator))
                    .filter(path -> path.endsWith(".jar"))
                    .toList();
            for (String path : libraries) {
                try (var library = new JarFile(path)) {
                    for (JarEntry terms : bundled(library, product) ? termsOf(library) : List.<JarEntry>of()) {
                        assertThat(text(product, terms).contains(text(library, terms)))
                                .as("%s of %s; if its name is shared, append it in pom.xml", terms, path)
                                .isTrue();
                        kept.add(terms.getName());
                    }
                }
            }
        }
        assertThat(kept).filteredOn("META-INF/NOTICE"::equals).hasSizeGreaterThan(1);
        assertThat(home.resolve("THIRD-PARTY.txt"))
                .content()
                .contains("io.vertx:vertx-core")
                .doesNotContain("junit");
        assertThat(home.resolve("LICENSE")).isNotEmptyFile();
    }

    private static boolean bundled(JarFile library, JarFile product) {
        return library.stream()
                .map(JarEntry::getName)
                .anyMatch(name -> name.endsWith(".class") && !name.contains("-info") && product.getEntry(name) != null);
    }

    private static List<JarEntry> termsOf(JarFile library) {
        return library.stream()
                .filter(entry -> entry.getName().matches("(?i).*(licen[sc]e|notice|copying|third.?party).*"))
                .filter(entry -> !entry.isDirectory() && !entry.getName().endsWith(".class"))
                .toList();
    }

    private static String text(JarFile jar, JarEntry entry) throws IOException {
        return new String(jar.getInputStream(jar.getEntry(entry.getName())).readAllBytes(), UTF_8);
    }

    private void start(String command, String flag) throws IOException {
        log = scratch.resolve(command + ".log");
        var builder = new ProcessBuilder(scratch.resolve("veni").toString(), command, flag)
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        process = builder.start();
    }

    private String awaitLog(String words) throws IOException {
        eventually(() -> Files.readString(log), text -> text.contains(words) || !process.isAlive());
        assertThat(log).content(UTF_8).contains(words);
        return Files.readString(log);
    }
}
