package com.veni.webhooks.blackbox;

import static com.veni.webhooks.testing.Json.each;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Json;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Reply;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Who did what, and when. */
abstract class AuditCases extends Cases {
    @Test
    void eachChangeIsListedWithItsActorAndTimeButNoSecret() {
        Reply key = admin.post(restaurant.path() + "/keys");
        var self = new Owner(admin.as(key.text("key")), "restaurant", "me");
        Hook hook = self.subscribe(receiver.url() + "?token=hush", "'headers':{'A':'hush'}");
        hook.patch("'description':'d'").expect(200);
        hook.post("rotate-secret").expect(200);
        hook.post("disable").expect(200);
        String delivery = restaurant.publish();
        hook.post("enable").expect(200);
        hook.post("replay", "'dry_run':true");
        hook.post("replay").expect(202);
        hook.awaitStatus(delivery, "delivered");
        hook.resend(delivery).expect(202);
        hook.patch("'url':'nonsense'").expectProblem(422);
        admin.delete(restaurant.path() + "/webhooks/" + hook.id()).expect(204);

        List<JsonNode> trail = self.api().all("restaurants/me/audit?limit=4");

        assertThat(each(trail, "action"))
                .containsExactly(
                        "subscription.deleted",
                        "delivery.resent",
                        "subscription.replayed",
                        "subscription.enabled",
                        "subscription.disabled",
                        "subscription.secret_rotated",
                        "subscription.changed",
                        "subscription.created",
                        "key.created",
                        "owner.created");
        assertThat(each(trail, "actor").get(0)).isEqualTo("operator");
        assertThat(each(trail, "actor").subList(1, 8)).allMatch(actor -> actor.contains(key.text("id")));
        assertThat(each(trail, "subject").subList(2, 8)).containsOnly(hook.id());
        assertThat(Instant.parse(each(trail, "at").get(0))).isCloseTo(Instant.now(), within(1, ChronoUnit.MINUTES));
        assertThat(trail.toString()).doesNotContain("hush", "whsec_", key.text("key"));
    }

    @Test
    void theOperatorSeesEverythingAndAnOwnerOnlyItsOwn() {
        startOwn("--disable-after=1");
        Hook hook = restaurant.subscribe(receiver.answer(500));
        restaurant.publish();
        hook.await("enabled", false);
        String type = newEventType("'audience':['partner']");
        Api neighbour = admin.newRestaurant().signedIn().api();

        List<JsonNode> trail = admin.all("audit");

        assertThat(each(trail, "subject")).contains(hook.id(), type);
        assertThat(trail)
                .filteredOn(entry -> Json.text(entry, "action").equals("subscription.disabled"))
                .extracting(entry -> Json.text(entry, "actor"))
                .containsExactly("service");
        assertThat(each(neighbour.all("restaurants/me/audit"), "action"))
                .containsExactly("key.created", "owner.created");
        neighbour.get(restaurant.path() + "/audit").expectProblem(404);
    }
}
