package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Json.json;
import static com.veni.webhooks.testing.Json.quoted;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Hook;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The {@code filter} option. */
abstract class FilterCases extends Cases {
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            data.total > 100                       ; {"total":101}            ; {"total":100}
            data.total > 100                       ; {"total":100.01}         ; {"total":99.90}
            data.total > 99.5                      ; {"total":100}            ; {"total":99}
            data.total == 600                      ; {"total":600.00}         ; {"total":600.5}
            data.id == 9007199254740993            ; {"id":9007199254740993}  ; {"id":9007199254740992}
            data.city in ["İzmir", "Muğla"]        ; {"city":"İzmir"}         ; {"city":"Izmir"}
            has(data.note) && data.note != null    ; {"note":"acısız"}        ; {"note":null}
            data.lines.exists(l, l.sku == "ayran") ; {"lines":[{"sku":"ayran"}]} ; {"lines":[]}
            event == "order.created" && data.paid  ; {"paid":true}            ; {"paid":false}
            """)
    void onlyWhatPassesBecomesADelivery(String filter, String passes, String fails) {
        Hook hook = restaurant.subscribe(receiver, "'filter':" + quoted(filter));

        assertThat(admin.post("events", restaurant.event("order.created", fails))
                        .expect(202)
                        .list("deliveries"))
                .isEmpty();
        String id = restaurant.publishData(passes);

        assertThat(receiver.await(id).body()).contains(passes);
        assertThat(hook.deliveries()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "{\"total\":\"a lot\"}", "{\"total\":1e400}"})
    void aFilterThatErrsLetsTheEventThrough(String data) {
        restaurant.subscribe(receiver, "'filter':'data.total > 100'");

        receiver.await(restaurant.publishData(data));
    }

    @Test
    void aFilterThatCostsTooMuchIsCutOffAndLetsTheEventThrough() {
        restaurant.subscribe(
                receiver, "'filter':'data.n.exists(a, data.n.exists(b, data.n.exists(c, a + b + c < 0)))'");

        receiver.await(restaurant.publishData(json("{'n':%s}", Collections.nCopies(2000, 1))));
    }

    @Test
    void aBadExpressionIsRefusedWithItsPosition() {
        assertThat(restaurant
                        .trySubscribe(receiver.url(), "'filter':'data.total > > 1'")
                        .expectProblem(422, "filter")
                        .text("detail"))
                .contains("14");
        restaurant.trySubscribe(receiver.url(), "'filter':'total > 1'").expectProblem(422, "filter", "total");
        restaurant.trySubscribe(receiver.url(), "'filter':'1 + 1'").expectProblem(422, "filter");
    }

    @Test
    void aNewFilterHoldsAtOnceAndNeverStopsAPing() {
        Hook hook = restaurant.subscribe(receiver, "'filter':'true'");
        restaurant.publish();

        hook.patch("'filter':'false'").expect(200);

        assertThat(restaurant.publishMany(1)).isEmpty();
        assertThat(hook.post("test").flag("ok")).isTrue();
    }
}
