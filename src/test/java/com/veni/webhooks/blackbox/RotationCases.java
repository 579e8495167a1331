package com.veni.webhooks.blackbox;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import com.veni.webhooks.testing.Hook;
import com.veni.webhooks.testing.Received;
import java.net.http.HttpHeaders;
import org.junit.jupiter.api.Test;

/** Rotating a secret, with our signatures and those of Standard Webhooks. */
abstract class RotationCases extends Cases {
    @Test
    void theOldSecretSignsForADayAndTheNextRotationGetsAFullDayToo() {
        startStepped();
        Hook hook = restaurant.subscribe(receiver);

        String second = rotate(hook);
        clock.advance(ofDays(1).minusSeconds(1));
        assertSignedBy(hook.secret(), second);
        clock.advance(ofSeconds(2));
        assertSignedBy(second);

        String third = rotate(hook);
        clock.advance(ofDays(1).minusSeconds(1));
        assertSignedBy(second, third);
        clock.advance(ofSeconds(2));
        assertSignedBy(third);
    }

    @Test
    void aLaterRotationShortensNoEarlierGrace() {
        startStepped();
        Hook hook = restaurant.subscribe(receiver);
        String second = rotate(hook, "'grace_seconds':3600");
        String third = rotate(hook, "'grace_seconds':60");
        assertSignedBy(hook.secret(), second, third);

        clock.advance(ofSeconds(61));
        restart();

        assertSignedBy(hook.secret(), third);
    }

    @Test
    void noGraceRevokesEveryOldSecretAtOnce() {
        Hook hook = restaurant.subscribe(receiver);
        rotate(hook);

        assertSignedBy(rotate(hook, "'grace_seconds':0"));
        hook.post("rotate-secret", "'grace_seconds':-1").expectProblem(422, "grace_seconds");
    }

    @Test
    void aWaitingRetryIsSignedWithTheSecretOfItsOwnTime() {
        Hook hook = restaurant.subscribe(receiver.answer(500, 200), STANDARD);
        String id = restaurant.publish();
        hook.awaitStatus(id, "failed");
        String secret = rotate(hook, "'grace_seconds':0");

        hook.resend(id).expect(202);

        Received retry = receiver.await(2).get(1);
        assertThat(retry.signedWith(secret)).isTrue();
        assertThat(retry.signedWith(hook.secret())).isFalse();
    }

    @Test
    void theOfficialStandardWebhooksLibraryVerifiesBeforeDuringAndAfterARotation() throws Exception {
        Hook hook = restaurant.subscribe(receiver, "'standard_webhooks':true");
        Received before = receiver.await(restaurant.publishData(WireFormatCases.AWKWARD_DATA));
        String second = rotate(hook);
        Received during = receiver.await(restaurant.publish());
        String third = rotate(hook, "'grace_seconds':0");
        Received after = receiver.await(restaurant.publish());

        verify(before, hook.secret());
        verify(during, hook.secret());
        verify(during, second);
        verify(after, third);
        assertThatThrownBy(() -> verify(after, second)).isInstanceOf(WebhookVerificationException.class);
        assertThat(before.header("webhook-id")).isEqualTo(before.deliveryId());
        assertThat(before.signedWith(hook.secret())).isTrue();
    }

    private static void verify(Received request, String secret) throws Exception {
        new Webhook(secret).verify(request.body(), HttpHeaders.of(request.headers(), (name, value) -> true));
    }

    private static String rotate(Hook hook, String... fields) {
        return hook.post("rotate-secret", fields).expect(200).text("secret");
    }

    private void assertSignedBy(String... secrets) {
        Received request = receiver.await(restaurant.publish());
        assertThat(request.signatures()).hasSameSizeAs(secrets);
        assertThat(secrets).allMatch(request::signedWith);
    }
}
