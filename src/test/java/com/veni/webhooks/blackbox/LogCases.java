package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.Jar;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Postgres;
import com.veni.webhooks.testing.Receiver;
import com.veni.webhooks.testing.Receiver.Answer;
import com.veni.webhooks.testing.net.DeadPort;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What the real jar writes to its log. */
@Execution(ExecutionMode.CONCURRENT)
abstract class LogCases {
    private final Database database;

    LogCases(Database database) {
        this.database = database;
    }

    @Test
    void nothingConfidentialIsInAnyLine() throws IOException {
        try (var installation = SharedService.quickRetries(Installation.on(database));
                var receiver = new Receiver();
                var closed = new DeadPort()) {
            Jar jar = installation.with("--disable-after=7").startJar();
            Api admin = jar.admin();
            Owner restaurant = admin.newRestaurant();
            String key = restaurant.newKey();
            receiver.answer(request -> new Answer(302, Map.of("Location", request.target()), request.body()));
            String headers = "'headers':{'Authorization':'Bearer hush-header'}";
            List<Hook> hooks = List.of(
                    restaurant.subscribe(receiver.url() + "/hush-path?token=hush-query", headers),
                    restaurant.subscribe(
                            "http://localhost:" + closed.port() + "/hush-path?token=hush-query",
                            "'filter':'int(data.note) > 1'"),
                    restaurant.subscribe(
                            receiver.url(),
                            "'oauth2':{'token_url':'" + receiver.url()
                                    + "/hush-path','client_id':'a','client_secret':'hush-client'}"));
            String rotated = hooks.get(0).post("rotate-secret").text("secret");
            String event = restaurant.event("order.created", json("{'note':'hush-payload'}"));

            admin.post("events/batch", json("{'events':[%s,%s]}", event, event)).expect(202);
            hooks.forEach(hook -> hook.await("enabled", false));
            hooks.forEach(hook -> hook.post("test").expect(200));
            admin.post("events", event.replace("\"hush-payload\"", "hush_payload"))
                    .expect(400);
            admin.as("hush-token").get("deliveries?external_ref=hush-query").expect(401);
            admin.as(key).get("restaurants/me/webhooks").expect(200);
            restaurant
                    .trySubscribe("https://user:hush-password@hook.test/", headers)
                    .expect(422);
            jar.stop();

            assertThat(jar.log())
                    .contains(hooks.get(0).id())
                    .doesNotContain(
                            "hush",
                            "whsec_",
                            rotated.substring(6),
                            hooks.get(0).secret().substring(6),
                            key)
                    .doesNotContain(Installation.ADMIN_TOKEN, Installation.ENCRYPTION_KEY, Postgres.PASSWORD);
        }
    }
}
