package com.veni.webhooks.portal;

import static com.veni.webhooks.testing.Eventually.eventually;
import static com.veni.webhooks.testing.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.testing.Api;
import com.veni.webhooks.testing.Database;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Installation;
import com.veni.webhooks.testing.OutboxDb;
import com.veni.webhooks.testing.Owner;
import com.veni.webhooks.testing.Postgres;
import com.veni.webhooks.testing.Receiver;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The main journeys, in a real browser. */
@Tag("system")
class BrowserTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";
    private static Chromium browser;

    private final Installation installation = Installation.on(Database.SQLITE);
    private final Receiver receiver = new Receiver();

    @BeforeAll
    static void open() {
        browser = new Chromium();
    }

    @AfterAll
    static void close() {
        browser.close();
    }

    @AfterEach
    void stop() {
        List<String> errors = browser.errors();
        browser.driver.manage().deleteAllCookies();
        browser.driver.get("about:blank");
        installation.close();
        receiver.close();
        assertThat(errors).isEmpty();
    }

    private static void go(Api node, String path) {
        browser.driver.get(node.uri(path).toString());
    }

    @Test
    void aTechnicianSubscribesFindsOutWhyAnOrderFailedAndMendsIt() {
        Api admin = installation.with("--disable-after=3").start().admin();
        Owner owner = admin.newRestaurant();
        go(admin, Visitor.link(owner));
        browser.check("enter");
        browser.press("Enter the portal");
        browser.sees("No subscriptions yet", "Europe/Istanbul");
        browser.check("home-empty");

        browser.press("New subscription");
        browser.find("#url").sendKeys("pos.test");
        browser.find("#description").sendKeys("Mutfak POS");
        browser.find("[value='order.*']").sendKeys(Keys.SPACE);
        browser.press("Create the subscription");
        browser.sees("The URL must begin with https://.");
        browser.driver.executeScript(
                "document.querySelectorAll('.card > summary, .choice:nth-of-type(3) summary').forEach(s => s.click())");
        browser.check("create");
        browser.find("#url").clear();
        browser.find("#url").sendKeys(receiver.url() + Keys.ENTER);
        String secret = browser.find("#secret").getText();
        browser.sees("Signing secret");
        browser.find("[data-copy]").click();
        browser.sees("Copied");
        browser.check("secret");
        browser.driver.navigate().refresh();
        assertThat(browser.text()).contains("No deliveries yet").doesNotContain(secret);

        browser.press("Send a test event");
        browser.sees("The test event arrived.", "Export as CSV");
        assertThat(receiver.count()).isOne();
        receiver.answer(request -> Receiver.Answer.of(503, MARKUP));
        String data = json("{'z':9007199254740993,'total':600.00,'note':'İğş😀 %s'}", MARKUP);
        String failed = owner.publishData(data, "'external_ref':'A-1042'");
        browser.sees("A-1042", "Will retry at");
        browser.check("history");

        browser.press("Find an order");
        browser.find("#external_ref[required]").sendKeys("A-1042" + Keys.ENTER);
        browser.sees("Mutfak POS");
        browser.check("find");
        browser.press("order.created");
        browser.sees("HTTP 503", "Look in its log", data, "X-Veni-Delivery: " + failed, "X-Veni-Signature: v1,");
        assertThat(browser.find(".attempts pre").getText()).isEqualTo(MARKUP);
        browser.check("delivery");

        owner.publishMany(2);
        browser.press("Türkçe");
        browser.sees("Ulaşamadı", "Abonelik devre dışıydı");
        browser.press("Mutfak POS");
        browser.press("Ulaşamayanlar");
        browser.press("Bunları yeniden gönder");
        browser.sees("Ulaşamayan 3 teslimat yeniden gönderilecek.", "itibarıyla devre dışı");
        browser.check("dead-letters-tr");
        receiver.answer(200);
        browser.press("Etkinleştir ve kaçanları gönder");
        browser.sees("3 teslimat yeniden gönderiliyor.", "yeniden sıraya alındı", "Sorunsuz");
        eventually(() -> assertThat(admin.all("deliveries?status=delivered&event=order.created"))
                .hasSize(3));

        browser.press("Ayarlar");
        browser.sees("İmza sırrı");
        browser.check("settings-tr");
        browser.press("Sırrı yenile");
        browser.driver.switchTo().alert().accept();
        assertThat(browser.find("#secret").getText()).startsWith("whsec_").isNotEqualTo(secret);
        go(admin, "/portal");
        browser.check("home-tr");

        go(admin, Visitor.page(admin.newRestaurant().subscribe(receiver)));
        browser.sees("Böyle bir abonelik yok.");
        browser.check("not-found-tr");
    }

    @Test
    void theOperatorLooksAroundReplaysAndRetriesARefusedMessage() {
        var outbox = new OutboxDb(Postgres.shared().newDatabase()).createTable();
        Api admin = installation.with(outbox.flag()).start().admin();
        Owner owner = admin.newRestaurant();
        Hook hook = owner.subscribe(receiver, "'description':'Muhasebe'");
        hook.awaitStatus(owner.publish("'external_ref':'A-7'"), "delivered");
        hook.post("disable");
        owner.publishMany(3);
        outbox.insert(List.of(owner.event("order.refunded", "{}")));

        go(admin, "/console/refused");
        browser.check("sign-in");
        browser.find("#token").sendKeys(admin.token() + Keys.ENTER);
        browser.sees("Refused messages");
        browser.press("Overview");
        browser.sees("1 message was refused", "Outbox");
        browser.check("overview");
        for (String page : List.of(
                "deliveries",
                "owners?lang=tr",
                "owners/1",
                "catalog",
                "catalog/new?lang=en",
                "profiles",
                "audit",
                "subscriptions",
                "refused")) {
            go(admin, "/console/" + page);
            browser.check("console-" + page.replaceAll("\\W", "-"));
        }
        browser.sees("is not in the catalog");
        admin.put("event-types/order.refunded", json("{'description':'Refund','audience':['partner']}"));
        browser.find("[action$='/retry'] button").click();
        browser.sees("1 message became an event.", "No refused messages");

        browser.press("Subscriptions");
        browser.press("Muhasebe");
        browser.press("Only enable");
        browser.sees("The subscription is enabled.", "as the operator");
        browser.press("Dead letters");
        browser.press("Resend these");
        browser.sees("3 dead letters would be resent.");
        browser.press("Resend now");
        browser.sees("3 dead letters went back into the queue.", "No dead letters");
        hook.awaitCount("delivered", 4);
        browser.press("Sign out");
        browser.sees("Operator token");
    }
}
