package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Json.each;
import static com.veni.webhooks.testing.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Reply;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Creating, changing and deleting subscriptions. */
abstract class SubscriptionCases extends Cases {
    @Test
    void anOwnerManagesItsOwnSubscriptions() {
        Owner self = admin.newPartner().signedIn();
        Hook first = self.subscribe(receiver, "'events':['delivery.*']", "'description':'Kurye 🛵'");
        Hook second = self.subscribe(newReceiver());

        Reply fresh = first.get();
        assertThat(fresh.text("url")).isEqualTo(receiver.url());
        assertThat(fresh.flag("enabled")).isTrue();
        assertThat(fresh.number("consecutive_failures")).isZero();
        Reply changed = first.patch("'events':['delivery.completed']").expect(200);
        assertThat(changed.text("events")).isEqualTo(json("['delivery.completed']"));
        assertThat(changed.text("description")).isEqualTo("Kurye 🛵");
        assertThat(first.get().json()).isEqualTo(changed.json());
        assertThat(each(self.api().all("partners/me/webhooks?limit=1"), "id")).containsExactly(second.id(), first.id());

        self.api().delete(first.path()).expect(204);
        self.api().get(first.path()).expectProblem(404);
        self.api().delete(first.path()).expectProblem(404);
    }

    @Test
    void restaurantsStartOnFastAndTheOthersOnStandard() {
        assertThat(restaurant.subscribe(receiver).get().text("retry_profile")).isEqualTo("fast");
        assertThat(admin.newPartner().subscribe(receiver).get().text("retry_profile"))
                .isEqualTo("standard");
        Hook platforms =
                admin.platform().subscribe(receiver, "'events':['" + newEventType("'audience':['platform']") + "']");
        assertThat(platforms.get().text("retry_profile")).isEqualTo("standard");
    }

    @ParameterizedTest
    @ValueSource(strings = {NONE, "'disable_after':0"})
    void onlyTheOperatorSetsTheProfileAndTheFailureLimit(String field) {
        Owner self = restaurant.signedIn();

        self.trySubscribe(receiver.url(), field).expectProblem(403);
        self.subscribe(receiver).patch(field).expectProblem(403);
    }

    @Test
    void anExactTwinIsAConflictEvenInARace() {
        List<Integer> statuses = simultaneously(
                8,
                () -> restaurant
                        .trySubscribe(receiver.url(), "'events':['order.ready','order.created']")
                        .status());

        assertThat(statuses).containsOnly(201, 409).containsOnlyOnce(201);
        restaurant
                .trySubscribe(receiver.url(), "'events':['order.created','order.ready']")
                .expectProblem(409);
        Hook narrower = restaurant.subscribe(receiver, "'events':['order.ready']");
        narrower.patch("'events':['order.ready','order.created']").expectProblem(409);
        admin.newRestaurant().subscribe(receiver, "'events':['order.ready']");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'events':[]                   | events
            'events':null                 | events
            'events':[null]               | events
            'events':['order.craeted']    | order.craeted
            'events':['odrer.*']          | odrer.*
            'events':['delivery.created'] | delivery.created
            'url':null                    | url
            'evnets':['*']                | evnets
            'description':7               | description
            'retry_profile':'slow'        | retry_profile
            'disable_after':-1            | disable_after
            'ordered':'perhaps'           | ordered
            'rate_limit':-1               | rate_limit
            'rate_limit':1000000000       | rate_limit
            'max_concurrency':0           | max_concurrency
            'max_concurrency':1.5         | max_concurrency
            'max_concurrency':1000000     | max_concurrency
            'timeout_seconds':0           | timeout_seconds
            'timeout_seconds':86400       | timeout_seconds
            """)
    void aWrongFieldIsRefusedByNameAndChangesNothing(String field, String named) {
        Hook hook = restaurant.subscribe(receiver);
        Reply before = hook.get();

        restaurant.trySubscribe(receiver.url() + "/2", field).expectProblem(422, named);
        hook.patch(field).expectProblem(422, named);

        assertThat(admin.all(restaurant.path() + "/webhooks")).containsExactly(before.json());
    }

    @Test
    void aUrlMayHave2048Characters() {
        String longest = (receiver.url() + "/" + "x".repeat(2048)).substring(0, 2048);

        restaurant.subscribe(longest);

        assertThat(longest).endsWith(receiver.await(restaurant.publish()).target());
        restaurant.trySubscribe(longest + "x").expectProblem(422, "url");
    }

    @Test
    void anOwnerMayHaveFiftySubscriptions() {
        List<Hook> hooks = IntStream.range(0, 50)
                .mapToObj(n -> restaurant.subscribe(receiver.url() + "/" + n))
                .toList();

        Reply refused = restaurant.trySubscribe(receiver.url());

        assertThat(refused.status()).isIn(409, 422);
        assertThat(refused.text("detail")).contains("50");
        admin.delete(hooks.get(0).path()).expect(204);
        restaurant.subscribe(receiver);
    }

    @Test
    void optionsAreOffUntilSetAndNullTurnsThemOffAgain() {
        Hook hook = restaurant.signedIn().subscribe(receiver);
        Reply plain = hook.get();
        assertThat(Stream.of("ordered", "auto_recover", "standard_webhooks").map(plain::flag))
                .containsOnly(false);
        List<String> valued = List.of("filter", "rate_limit", "max_concurrency", "timeout_seconds");
        assertThat(valued).map(plain::text).containsOnlyNulls();

        hook.patch("'filter':'true'", "'rate_limit':5", "'max_concurrency':2", "'timeout_seconds':3")
                .expect(200);
        assertThat(valued).map(hook.patch("'description':'d'")::text).containsExactly("true", "5", "2", "3");
        hook.patch("'filter':null", "'rate_limit':null", "'max_concurrency':null", "'timeout_seconds':null")
                .expect(200);

        assertThat(valued).map(hook.get()::text).containsOnlyNulls();
    }
}
