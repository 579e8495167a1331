package com.veni.webhooks.core.registry;

import com.veni.webhooks.core.Ids;
import com.veni.webhooks.core.Limits;
import com.veni.webhooks.core.Refusal;
import com.veni.webhooks.core.Signatures;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;

/** A subscription's signing secrets: the current one, and earlier ones that are still in their grace. */
public record Secrets(String current, List<Retired> retired) {
    public record Retired(String secret, long signsUntil) {
        @Override
        public String toString() {
            return "Retired[hidden]";
        }
    }

    public static Secrets fresh() {
        return new Secrets(
                Signatures.SECRET_PREFIX + Base64.getEncoder().encodeToString(Ids.randomBytes(32)), List.of());
    }

    /** Newest first. */
    public List<String> live(long now) {
        if (retired.isEmpty()) {
            return List.of(current);
        }
        return Stream.concat(Stream.of(current), inGrace(now).map(Retired::secret))
                .toList();
    }

    /** No grace revokes every earlier secret; any other leaves theirs as it is. */
    public Secrets rotated(long now, Duration grace) {
        if (grace.isZero()) {
            return fresh();
        }
        List<Retired> kept = Stream.concat(Stream.of(new Retired(current, now + grace.toMillis())), inGrace(now))
                .toList();
        if (kept.size() >= Limits.LIVE_SECRETS) {
            throw new Refusal(
                    Refusal.Kind.CONFLICT,
                    "grace_seconds",
                    "%s secrets are signing already. Wait for a grace to end, or revoke them all with a grace of 0.",
                    Limits.LIVE_SECRETS);
        }
        return new Secrets(fresh().current(), kept);
    }

    private Stream<Retired> inGrace(long now) {
        return retired.stream().filter(old -> old.signsUntil() > now);
    }

    @Override
    public String toString() {
        return "Secrets[hidden]";
    }
}
