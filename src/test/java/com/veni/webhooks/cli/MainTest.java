package com.veni.webhooks.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
    @Test
    void everyCommandThatHelpListsHasHelpOfItsOwnAndIsCompleted() {
        String completion = Run.veni("completion").expect(0).out();
        List<String> commands = commandsIn(Run.veni().expect(0).out());
        assertThat(commands).contains("serve", "demo", "publish", "listen", "verify", "subscriptions");
        for (String command : commands) {
            assertThat(completion).contains("_picocli_veni_" + command.replace("-", ""));
            for (String inner : commandsIn(Run.veni(command, "--help").expect(0).out())) {
                assertThat(Run.veni(command, inner, "--help").expect(0).out()).contains("--json", "--token");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            publsh                                        | did you mean 'publish'
            owners                                        | subcommand
            owners show 42                                | '42' is not an owner
            keys revoke platform ..                       | '..' is not an id
            publish order.created                         | --data
            publish --file events.jsonl --restaurant 42   | each line names its own
            publish --file no-such-file                   | Cannot read no-such-file
            publish order.created --data "K\ufffd\ufffde" | UTF-8
            replay platform 1 --since yesterday           | such as 2h
            listen --delay soon                           | such as 200ms
            listen --fail-with 200                        | 300 to 599
            """)
    void aMistakeGetsOneLineThatNamesIt(String command, String words) {
        Run run = Run.veni(command.split(" ")).expect(2);
        assertThat(run.err()).hasLineCount(1).startsWith("veni: ").contains(words);
        assertThat(run.out()).isEmpty();
    }

    private static List<String> commandsIn(String help) {
        return Pattern.compile("(?m)^  ([a-z][a-z-]+)  ")
                .matcher(help)
                .results()
                .map(found -> found.group(1))
                .toList();
    }
}
