package com.veni.webhooks.core.event;

import static com.veni.webhooks.testing.Json.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.veni.webhooks.core.Refusal;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An error lets an event through, so only a filter that says no shows that it ran. */
class FilterTest {
    private static final String ORDER = json(
            "{'total':412.50,'table':7,'paid':true,'note':null,'city':'İzmir','items':[{'sku':'a','n':2},{'sku':'b','n':1}]}");

    @Property(seed = "1", tries = 200)
    void wholeAndDecimalNumbersCompareAlike(
            @ForAll @IntRange(min = 98, max = 102) int total,
            @ForAll @IntRange(max = 2) int spelling,
            @ForAll boolean decimalLimit) {
        String data = json("{'total':%s}", total + List.of("", ".00", "e0").get(spelling));
        String limit = decimalLimit ? "100.0" : "100";

        assertThat(passes("data.total > " + limit, data)).isEqualTo(total > 100);
        assertThat(passes(limit + " >= data.total", data)).isEqualTo(total <= 100);
        assertThat(passes("data.total == " + limit, data)).isEqualTo(total == 100);
        assertThat(passes("data.total in [" + limit + "]", data)).isEqualTo(total == 100);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "event == 'order.created'", "event.startsWith('order.') && data.paid",
                        "data.city in ['İzmir', 'Muğla']", "data.city.matches('^İz')", "data.note == null",
                        "data.city != null",
                "has(data.table) && !has(data.courier)", "data['table'] == 7", "data.items[1].sku == 'b'",
                        "size(data.items) == 2", "data.items.exists(i, i.sku == 'b')", "data.items.all(i, i.n >= 1)",
                "data.items.filter(i, i.n > 1).map(i, i.sku) == ['a']", "double(data.table) * 100.0 > data.total",
                        "data.total > 100\r\n  && data.paid"
            })
    void whatIsTruePassesAndItsOppositeDoesNot(String expression) {
        assertThat(passes(expression, ORDER)).isTrue();
        assertThat(passes("!(" + expression + ")", ORDER)).isFalse();
    }

    @Test
    void largeNumbersKeepTheirValue() {
        assertThat(passes("data == 9007199254740992", "9007199254740993")).isFalse();
        assertThat(passes("data < 100", "1e400")).isFalse();
        assertThat(passes("data < 100", "99999999999999999999")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "data.missing > 1",
                "data.city > 1",
                "data.table / 0 == 1",
                "data.items[9].n == 0",
                "data.table",
                "data.city.matches('(')"
            })
    void anErrorLetsTheEventThrough(String expression) {
        assertThat(passes(expression, ORDER)).isTrue();
    }

    @Test
    void aNumberThatCannotBeReadLetsTheEventThrough() {
        assertThat(passes("data < 100", "1e9999999999")).isTrue();
    }

    @Test
    void aLargeOrderIsWithinTheCostLimit() {
        String order = json(
                "{'total':1,'photo':'%s','items':%s}",
                "x".repeat(900_000),
                Collections.nCopies(500, json("{'sku':'a','name':'Mercimek çorbası','n':2,'price':80.5}")));

        assertThat(passes("data.total > 100", order)).isFalse();
        assertThat(passes("data.items.exists(i, i.sku == 'b')", order)).isFalse();
        assertThat(passes("size(data.items.filter(i, i.n > 1)) == 0", order)).isFalse();
    }

    /** Each says no if it runs to its end, as it does on the small data. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "data.list.exists(a, data.list.exists(b, data.list.exists(c, a + b + c < 0)))",
                "data.list.exists(a, data.text.contains('y'))",
                "data.list.exists(a, data != data)",
                "[data.text].map(t, t + t + t + t).map(t, t + t + t + t).map(t, t + t + t + t)[0] == ''",
                "[data.list].map(l, l + l + l + l).map(l, l + l + l + l).map(l, l + l + l + l)[0] == []"
            })
    void workPastTheCostLimitIsCutOff(String expression) {
        IntFunction<String> data =
                size -> json("{'list':%s,'text':'%s'}", Collections.nCopies(size, 1), "x".repeat(50 * size));

        assertThat(passes(expression, data.apply(2))).isFalse();
        assertThat(passes(expression, data.apply(2000))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "event.matches('((a{1000}){1000}){1000}')",
                "matches(event, '((a{1,1000}){1000,}' + '){1000}')",
                "event.matches(r'a{1000}\\Q\\E{1000}\\Q\\E{1000}')",
                "event.matches(data.nested)"
            })
    void aPatternTooLargeToCompileLetsTheEventThrough(String expression) {
        assertThat(passes(expression, json("{'nested':'%s'}", "(".repeat(20_000) + ")".repeat(20_000))))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"(?i)\u1c80", "(?si:\\x{1C88})", "(?i)^[\u0100-\uffff]", "(?i)^[\u0100-\\\uffff]"})
    @Timeout(value = 10, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aPatternWhoseCaseCannotBeFoldedLetsTheEventThrough(String pattern) {
        assertThat(passes("event.matches(r'" + pattern + "')", ORDER)).isTrue();
    }

    @Test
    void otherPatternsMayIgnoreCase() {
        assertThat(passes("!data.city.matches('(?i)ZMIR|[a-zç-ş]+ ₺')", ORDER)).isFalse();
    }

    @Test
    void ordinaryRepeatsInAPatternAreWithinTheCostLimit() {
        assertThat(passes("data.items.exists(i, i.sku.matches('^([0-9a-f]{4}-){3}[0-9]{1,12}$'))", ORDER))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            data.total >           | line 1, column 13
            data.paid && totl > 1  | line 1, column 14
            data.total = 1         | line 1, column 12
            event > 1              | line 1, column 7
            event                  | true or false
            ``                     | line 1, column 1
            """)
    void aBadExpressionIsRefusedWithItsPosition(String expression, String words) {
        assertThatThrownBy(() -> Filter.of(expression))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(words);
    }

    @Test
    void deepNestingIsRefused() {
        assertThatThrownBy(() -> Filter.of("(".repeat(490) + "true" + ")".repeat(490)))
                .isInstanceOf(Refusal.class);
    }

    private static boolean passes(String expression, String data) {
        return Filter.of(expression)
                .passes(new Filter.Input(
                        new EventRequest("order.created", data.getBytes(UTF_8), null, null, null, null, null)));
    }
}
