package com.veni.webhooks.core.event;

import static com.veni.webhooks.testing.Json.json;
import static com.veni.webhooks.testing.Json.quoted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.veni.webhooks.core.Refusal;
import java.math.BigDecimal;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemasTest {
    private static final String ORDER = json("""
            {'type':'object','required':['total'],
             'properties':{'total':{'type':'number','minimum':0},'items':{'items':{'$ref':'#/$defs/item'}}},
             '$defs':{'item':{'required':['n'],'properties':{'n':{'type':'integer'}}}}}""");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            []                                       | data
            {}                                       | data.total
            {'total':'1'}                            | data.total
            {'total':-0.01}                          | data.total
            {'total':1,'items':[{'n':1},{'n':1.5}]}  | data.items[1].n
            {'total':1,'items':[{}]}                 | data.items[0].n
            """)
    void aMisfitIsRefusedWithItsPath(String data, String path) {
        assertThat(misfit(ORDER, json(data)).field()).isEqualTo(path);
    }

    @Test
    void whatTheSchemaLeavesOpenIsAccepted() {
        Schemas.checkSchema(ORDER);

        assertThat(misfit(ORDER, json("{'total':1e400,'items':[{'n':2.0}],'own':true}")))
                .isNull();
    }

    @Property(seed = "1", tries = 200)
    void moneyIsCheckedInDecimal(@ForAll @LongRange(max = 1_000_000_000_000L) long thousandths) {
        assertThat(misfit(
                                json("{'multipleOf':0.01}"),
                                BigDecimal.valueOf(thousandths, 3).toString())
                        == null)
                .isEqualTo(thousandths % 10 == 0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'multipleOf':0.07}",
                "{'type':'integer','maximum':5}",
                "{'enum':[1]}",
                "{'const':1}",
                "{'minimum':0.5,'maximum':1.5}"
            })
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aHugeExponentIsNeverWrittenOut(String schema) {
        assertThat(List.of("1e99999999", "1e-99999999", "1e2147483647", "1e-2147483647"))
                .allMatch(number -> misfit(json(schema), number) != null);
    }

    @Test
    void anOlderDraftIsFollowedIfItIsNamed() {
        String schema = json("{'$schema':'http://json-schema.org/draft-07/schema#','items':[{'type':'string'}]}");
        Schemas.checkSchema(schema);

        assertThat(misfit(schema, "[1]").field()).isEqualTo("data[0]");
    }

    @Test
    void schemasWithOneIdStayApart() {
        String template = "{'$id':'urn:order','$ref':'#/$defs/it','$defs':{'it':{'type':'%s'}}}";

        assertThat(misfit(json(template, "number"), "1")).isNull();
        assertThat(misfit(json(template, "string"), "1")).isNotNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "7",
                "'text'",
                "[]",
                "{'type':'money'}",
                "{'required':'total'}",
                "{'minimum':'x'}",
                "{'pattern':'('}",
                "{'pattern':'(?i)[\u0100-\uffff]'}",
                "{'$ref':'#'}",
                "{'$ref':'#/$defs/none'}",
                "{'properties':{'a':{'$ref':'#/$defs/none'}}}",
                "{'$ref':'classpath:openapi.json'}",
                "{'$ref':'other.json'}",
                "{'$schema':'urn:unknown'}"
            })
    void aSchemaThatCannotWorkIsRefused(String schema) {
        assertThat(catchThrowableOfType(Refusal.class, () -> Schemas.checkSchema(json(schema)))
                        .field())
                .startsWith("schema");
    }

    @Test
    void aCheckThatNeverEndsIsARefusal() {
        assertThat(misfit(json("{'properties':{'a':{'$ref':'#/properties/a'}}}"), json("{'a':1}")))
                .hasMessageContaining("schema");
    }

    @Test
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void noTextMakesAPatternBacktrack() {
        String hard = quoted("a".repeat(200) + "!");

        assertThat(misfit(json("{'pattern':'^(.*a){20}$'}"), hard)).hasMessageContaining("does not fit");
        assertThat(misfit(json("{'patternProperties':{'^(.*a){20}$':false}}"), "{" + hard + ":1}"))
                .isNull();
        assertThat(misfit(json("{'pattern':'^(a|b)*$'}"), quoted("a".repeat(500_000))))
                .isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            b                     | abc      | true
            ^[0-9]+$              | 12\\n    | false
            ^[\\u00c0-\\u017F]+$  | çğış     | true
            ^[\\u00c0-\\u017F]+$  | cgis     | false
            ^\\\\u0041$           | \\\\u0041 | true
            ^\\p{Letter}+$        | Kadıköy  | true
            ^(?<area>\\d{3})$     | 216      | true
            """)
    void aPatternMeansWhatItDoesInJavaScript(String pattern, String escapedText, boolean fits) {
        String schema = "{\"pattern\":" + quoted(pattern) + "}";
        Schemas.checkSchema(schema);

        assertThat(misfit(schema, '"' + escapedText + '"') == null).isEqualTo(fits);
    }

    @Test
    void aPatternThatNeedsBacktrackingIsRefusedWhenSaved() {
        assertThat(catchThrowableOfType(Refusal.class, () -> Schemas.checkSchema(json("{'pattern':'^(?!x)'}"))))
                .hasMessageContaining("look-around");
    }

    @ParameterizedTest
    @ValueSource(strings = {"04", "06", "07"})
    void aPatternInTheDataIsNotCompiledIfItsCountsMultiply(String draft) {
        String schema = json("{'$schema':'http://json-schema.org/draft-%s/schema#','format':'regex'}", draft);
        Schemas.checkSchema(schema);

        assertThat(misfit(schema, quoted("^(\\d{3}-){2}$"))).isNull();
        assertThat(misfit(schema, quoted("("))).hasMessageContaining("does not fit");
        assertThat(misfit(schema, quoted("((a{100}){100}){100}"))).hasMessageContaining("too long for its format");
    }

    @Test
    void aSchemasOwnPatternMayHaveManyCounts() {
        String schema =
                json("{'$schema':'http://json-schema.org/draft-07/schema#','pattern':'^%s$'}", "(ab){1,9}".repeat(9));
        Schemas.checkSchema(schema);

        assertThat(misfit(schema, quoted("ab".repeat(9)))).isNull();
    }

    /** Null if the data fits. */
    private static Refusal misfit(String schema, String data) {
        try {
            Schemas.check(
                    "data", schema, new EventRequest("a", data.getBytes(UTF_8), null, null, null, null, null).tree());
            return null;
        } catch (Refusal refusal) {
            return refusal;
        }
    }
}
