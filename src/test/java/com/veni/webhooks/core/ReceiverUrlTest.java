package com.veni.webhooks.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReceiverUrlTest {
    @ParameterizedTest
    @CsvSource(delimiter = ' ', quoteCharacter = '`', textBlock = """
            https://hook.test https://hook.test/
            `HTTPS://Hook.Test/ ` https://hook.test/
            https://hook.test.:443/A https://hook.test/A
            http://a_b.hook.test:8080?x=1 http://a_b.hook.test:8080/?x=1
            https://hook.test/?sp=%2Fa%2Fb&sig=x%2By https://hook.test/?sp=%2Fa%2Fb&sig=x%2By
            https://hook.test/a/../b//c?q='|{%7e}%#part https://hook.test/a/../b//c?q='|{%7e}%
            `https://hook.test/sipariş yeni` https://hook.test/sipari%C5%9F%20yeni
            https://ışık.test/ https://xn--k-ekaa7p.test/
            https://XN--K-ekaa7p.test/ https://xn--k-ekaa7p.test/
            https://straße.test/ https://xn--strae-oqa.test/
            https://ＨＯＯＫ。test/ https://hook.test/
            https://fcbarcelona.test/ https://fcbarcelona.test/
            https://fd00.test/ https://fd00.test/
            https://10.0.0.1.hook.test/ https://10.0.0.1.hook.test/
            """)
    void normalisesTheOriginAndLeavesTheTarget(String given, String canonical) {
        ReceiverUrl url = parse(given);

        assertThat(url.canonical()).isEqualTo(canonical);
        assertThat(url.text()).isEqualTo(given.strip());
    }

    @Test
    void dropsWhatPastingAdds() {
        assertThat(parse("\uFEFF\u00A0https://hook.test/a\u200B\r\n")).isEqualTo(parse("https://hook.test/a"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "127.0.0.1",
                "8.8.8.8",
                "8.8.8.8.",
                "8.8.8.8:443",
                "2130706433",
                "0177.0.0.1",
                "0x7f.0.0.1",
                "0X7F000001",
                "127.1",
                "0",
                "１２７。０。０。１",
                "%31%32%37.0.0.1",
                "[::1]",
                "[::ffff:127.0.0.1]",
                "[fe80::1%25eth0]",
                "[2606:4700::1111]:443"
            })
    void refusesAnIpAddressInAnySpelling(String host) {
        assertRefused("https://" + host + "/", "not an IP address");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ftp://hook.test/ | must begin with https://
            hook.test/a | must begin with https://
            https:hook.test/ | must begin with https://
            https://user:hunter2@hook.test/ | user name or password
            https://@hook.test/ | user name or password
            https://hook.test\\@other.test/ | user name or password
            https://hook.test\\.other.test/ | host name or port
            https:///hook.test/ | host name or port
            https://xn--hook-.test/ | host name or port
            https://hook..test/ | host name or port
            https://hook .test/ | host name or port
            https://*.hook.test/ | host name or port
            https://hook.test:0/ | host name or port
            https://hook.test:65536/ | host name or port
            """)
    void saysWhatIsWrong(String url, String reason) {
        assertRefused(url, reason);
    }

    @Test
    void refusesLineBreaksAndGreatLength() {
        String longest = "https://hook.test/" + "a".repeat(2030);

        assertThat(parse(longest).text()).hasSize(2048);
        assertRefused(longest, "longer than 2048");
        assertRefused("https://hook.test/a\r\nX-Evil: 1", "line break");
    }

    @Test
    void hidesItselfFromLogs() {
        assertThat(parse("https://hook.test/hunter2").toString()).doesNotContain("hunter2");
    }

    @Property(seed = "1", tries = 300)
    void anAsciiTargetIsUnchanged(@ForAll @CharRange(from = '$', to = '~') @StringLength(max = 60) String target) {
        assertThat(parse("https://hook.test/" + target).target()).isEqualTo("/" + target);
    }

    @Property(seed = "2", tries = 2000)
    void anyTextIsRefusedOrSafeAndStable(
            @ForAll
                    @Chars({
                        'a', 'b', 'İ', 'ş', '.', '0', 'x', ':', '/', '?', '#', '%', '@', '\\', ' ', '\n', '_', '\u200B'
                    })
                    @StringLength(max = 10)
                    String rest) {
        ReceiverUrl url;
        try {
            url = parse("https://" + rest);
        } catch (Refusal refusal) {
            assertThat(refusal.kind()).isEqualTo(Refusal.Kind.INVALID);
            return;
        }
        assertThat(url.target()).matches("/[!-~]*");
        assertThat(url.host()).matches("[a-z0-9_-]+(\\.[a-z0-9_-]+)*");
        assertThat(parse(url.text())).isEqualTo(url);
    }

    private static ReceiverUrl parse(String text) {
        return ReceiverUrl.parse("url", text);
    }

    private static void assertRefused(String url, String reason) {
        assertThatThrownBy(() -> parse(url + "?token=hunter2")).isInstanceOfSatisfying(Refusal.class, refusal -> {
            assertThat(refusal.field()).isEqualTo("url");
            assertThat(refusal.detail()).contains(reason).doesNotContain("hunter2");
        });
    }
}
