package com.veni.webhooks.portal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import com.veni.webhooks.core.AttemptError;
import com.veni.webhooks.core.Exchange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds portal/tr.json to the texts in the source: the pages' own, every refusal, and every attempt's error. */
class TranslationTest {
    /** The calls that take a text, and which of their arguments it is. */
    private static final Map<String, List<Integer>> TEXT_ARGUMENTS = Map.of(
            "Refusal", List.of(2),
            "Refusal.of", List.of(1),
            "Refusal.invalid", List.of(1),
            "expect", List.of(2),
            "t", List.of(0),
            "n", List.of(1, 2));

    private static final Set<String> TEXTS = new TreeSet<>();
    private static final Set<String> NOT_LITERAL = new TreeSet<>();

    @BeforeAll
    static void collectTexts() throws IOException {
        var compiler = ToolProvider.getSystemJavaCompiler();
        try (var files = compiler.getStandardFileManager(null, null, UTF_8);
                var written = Files.walk(Path.of("src/main/java"));
                var templates = Files.walk(Path.of("target/generated-sources/jte"))) {
            var sources = files.getJavaFileObjectsFromPaths(Stream.concat(written, templates)
                    .filter(path -> path.toString().endsWith(".java"))
                    .toList());
            new Calls().scan(((JavacTask) compiler.getTask(null, files, null, null, null, sources)).parse(), null);
        }
        Stream.of(AttemptError.values()).map(AttemptError::template).forEach(TEXTS::add);
        Pattern.compile("\\('[a-z_]+\\.[a-z_]+', \\d+, 1, '([^']+)'")
                .matcher(Files.readString(Path.of("src/main/resources/db/shared/V1__tables.sql")))
                .results()
                .forEach(starterType -> TEXTS.add(starterType.group(1)));
    }

    @Test
    void everyTextHasItsTurkish() {
        assertThat(TEXTS)
                .filteredOn(text -> !Language.TURKISH.texts().containsKey(text))
                .as("missing from tr.json")
                .isEmpty();
        assertThat(NOT_LITERAL)
                .as("only these pass a text on")
                .containsExactly("english", "many", "mend", "one", "template");
    }

    @Test
    void everyTranslationIsUsedAndTakesTheSameValues() {
        for (Language language : Language.values()) {
            assertThat(language.texts().keySet())
                    .filteredOn(text -> !TEXTS.contains(text))
                    .as("unused in %s", language)
                    .isEmpty();
            language.texts()
                    .forEach((english, translated) ->
                            assertThat(marks(translated)).as(english).isEqualTo(marks(english)));
        }
    }

    @Test
    void anExpiryIsToldWithItsDate() {
        assertThat(new Words(Language.TURKISH, ZoneOffset.UTC, 0)
                        .explain(Exchange.unsent(AttemptError.CERTIFICATE_EXPIRED, "2026-12-31")))
                .isEqualTo("Sertifikanın süresi 31 Aralık 2026 tarihinde doldu. Sertifikayı yenileyin.");
    }

    private static String marks(String text) {
        return text.replaceAll("[^%\\[\\]]", "");
    }

    private static final class Calls extends TreeScanner<Void, Void> {
        @Override
        public Void visitMethodInvocation(MethodInvocationTree call, Void nothing) {
            collect(
                    call.getMethodSelect().toString().replaceFirst("(?s).*\\.(t|n|expect)$", "$1"),
                    call.getArguments());
            return super.visitMethodInvocation(call, null);
        }

        @Override
        public Void visitNewClass(NewClassTree call, Void nothing) {
            collect(call.getIdentifier().toString(), call.getArguments());
            return super.visitNewClass(call, null);
        }

        private static void collect(String name, List<? extends Tree> arguments) {
            TEXT_ARGUMENTS.getOrDefault(name, List.of()).stream()
                    .filter(index -> index < arguments.size())
                    .forEach(index -> collect(arguments.get(index)));
        }

        private static void collect(Tree text) {
            if (text instanceof LiteralTree literal) {
                TEXTS.add((String) literal.getValue());
            } else if (text instanceof ConditionalExpressionTree choice) {
                collect(choice.getTrueExpression());
                collect(choice.getFalseExpression());
            } else {
                NOT_LITERAL.add(text.toString());
            }
        }
    }
}
