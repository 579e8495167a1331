package com.veni.webhooks.core.event;

import static com.veni.webhooks.testing.Json.json;
import static com.veni.webhooks.testing.Json.quoted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.veni.webhooks.core.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EventParserTest {
    private static final String SMALL = json("{'event':'a','data':1}");

    @Provide
    Arbitrary<String> spaces() {
        return Arbitraries.of("", "", " ", "\r\n", "\n\t ");
    }

    /** JSON as text, with spellings that a round trip through a tree would change. */
    @Provide
    Arbitrary<String> values() {
        Arbitrary<String> scalars = Arbitraries.oneOf(
                Arbitraries.of(
                        "0",
                        "-0",
                        "600.00",
                        "1e400",
                        "1E+2",
                        "9007199254740993",
                        "true",
                        "false",
                        "\"a\\u0000\\/\"",
                        "\"İğş😀\"",
                        "\"}],\\\"\"",
                        "\"\\ud83d\""),
                Arbitraries.strings().ofMaxLength(8).map(text -> quoted(text)));
        return Arbitraries.recursive(
                () -> scalars,
                inner -> Combinators.combine(inner.list().ofMaxSize(3), spaces(), Arbitraries.of(true, false))
                        .as((items, space, array) -> items.stream()
                                .map(item -> space + (array ? "" : "\"data\"" + space + ":") + item)
                                .collect(Collectors.joining(",", array ? "[" : "{", space + (array ? "]" : "}")))),
                0,
                3);
    }

    @Property(seed = "1", tries = 500)
    void dataIsCutOutByteForByteWhereverItStands(
            @ForAll("values") String data,
            @ForAll("spaces") String space,
            @ForAll boolean marked,
            @ForAll Random order) {
        var members = new ArrayList<>(List.of(
                json("'event':'order.created'"),
                json("'restaurant_id':42"),
                json("'external_ref':'İ-1'"),
                "\"data\"" + space + ":" + space + data));
        Collections.shuffle(members, order);
        String event = members.stream().collect(Collectors.joining(space + "," + space, "{" + space, space + "}"));
        String lead = (marked ? "\uFEFF" : "") + space;

        var requests = new ArrayList<>(batch(lead + json("{'events':[%s,%s]}", event, event)));
        requests.add(one(lead + event + space));

        assertThat(requests).hasSize(3).allSatisfy(request -> {
            assertThat(request.data()).isEqualTo(data.getBytes(UTF_8));
            assertThat(List.of(request.name(), request.restaurantId(), request.externalRef()))
                    .containsExactly("order.created", "42", "İ-1");
            assertThat(request.fingerprint()).isEqualTo(requests.get(0).fingerprint());
        });
    }

    @Property(seed = "1", tries = 200)
    void aRequestThatIsCutShortIsMalformed(@ForAll("values") String data, @ForAll @IntRange int cut) {
        byte[] whole = json("{'event':'a','data':%s}", data).getBytes(UTF_8);

        assertThat(catchThrowableOfType(Refusal.class, () -> EventParser.one(Arrays.copyOf(whole, cut % whole.length)))
                        .kind())
                .isEqualTo(Refusal.Kind.MALFORMED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"NaN", "+1", "/* note */ 1", "[1"})
    void theParsersOwnSettingsAreNoAdviceToASender(String data) {
        assertThatThrownBy(() -> one(json("{'event':'a','data':%s", data)))
                .hasMessageContaining("line 1, column")
                .message()
                .doesNotContain("Feature", "Source");
    }

    @Test
    void eachFieldLandsInItsOwnPlace() {
        EventRequest request = one(
                json(
                        "{'ordering_key':'e','idempotency_key':'d','external_ref':'c','partner_id':'b','restaurant_id':'a','data':1,'event':'x'}"));

        assertThat(List.of(
                        request.restaurantId(),
                        request.partnerId(),
                        request.externalRef(),
                        request.idempotencyKey(),
                        request.orderingKey()))
                .containsExactly("a", "b", "c", "d", "e");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                            | events
            {'events':[]}                                 | events
            {'events':%1$s}                               | events
            {'events':[%1$s],'events':[%1$s]}             | events
            {'items':[%1$s]}                              | items
            {'events':[%1$s,7]}                           | events[1]
            {'events':[%1$s,{'event':'a'}]}               | events[1].data
            {'events':[{'event':'a','data':1,'Data':1}]}  | events[0].Data
            """)
    void aWrongBatchIsRefusedWithThePlaceOfTheFault(String template, String field) {
        assertThat(catchThrowableOfType(Refusal.class, () -> batch(json(template, SMALL)))
                        .field())
                .isEqualTo(field);
    }

    @Test
    void dataMayBe128DeepAloneAndInABatch() {
        IntFunction<String> nested = depth -> json("{'event':'a','data':%s}", "[".repeat(depth) + "]".repeat(depth));

        assertThat(one(nested.apply(128)).fingerprint())
                .isEqualTo(
                        batch(json("{'events':[%s]}", nested.apply(128))).get(0).fingerprint());
        assertThatThrownBy(() -> one(nested.apply(129))).hasMessageContaining("128");
        assertThatThrownBy(() -> batch(json("{'events':[%s]}", nested.apply(129))))
                .hasMessageContaining("128");
    }

    @Test
    void theFingerprintIgnoresSpellingAndNothingElse() {
        Function<String, String> print = fields -> HexFormat.of()
                .formatHex(one(json("{'event':'a'," + fields + "}")).fingerprint());

        assertThat(print.apply("'restaurant_id':1,'data':{'b':[{'y':1,'x':'ş'}],'a':2}"))
                .isEqualTo(print.apply("'data':{ 'a':2, 'b':[{'x':'\\u015f','y':1}] },'restaurant_id':'1'"));
        assertThat(Stream.of(
                                "'data':[1,2]",
                                "'data':[2,1]",
                                "'data':['1',2]",
                                "'data':0.1",
                                "'data':0.10000000000000000001",
                                "'data':9007199254740992",
                                "'data':9007199254740993",
                                "'data':1",
                                "'data':1,'restaurant_id':1",
                                "'data':1,'partner_id':1",
                                "'data':1,'external_ref':1",
                                "'data':1,'ordering_key':1")
                        .map(print))
                .doesNotHaveDuplicates();
    }

    private static EventRequest one(String text) {
        return EventParser.one(text.getBytes(UTF_8));
    }

    private static List<EventRequest> batch(String text) {
        return EventParser.batch(text.getBytes(UTF_8));
    }
}
