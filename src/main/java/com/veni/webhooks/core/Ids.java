package com.veni.webhooks.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.uuid.impl.TimeBasedEpochRandomGenerator;
import com.fasterxml.uuid.impl.UUIDUtil;
import com.google.common.hash.Hashing;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;

/** Public ids, which are UUIDv7, and the random text behind keys and secrets. */
public final class Ids {
    private static final SecureRandom SECURE = new SecureRandom();
    // Ids grant nothing, so they need only be distinct; a fast generator per thread avoids a shared lock.
    private static final ThreadLocal<TimeBasedEpochRandomGenerator> GENERATOR =
            ThreadLocal.withInitial(() -> new TimeBasedEpochRandomGenerator(new Random() {
                private final SplittableRandom source = new SplittableRandom(SECURE.nextLong());

                @Override
                protected int next(int bits) {
                    return source.nextInt() >>> (Integer.SIZE - bits);
                }
            }));

    private Ids() {}

    public static UUID at(long millis) {
        return GENERATOR.get().construct(millis);
    }

    /** When the id was made. Records are found by this time, which spares the database an index on ids. */
    public static long millis(UUID id) {
        return UUIDUtil.extractTimestamp(id);
    }

    public static Optional<UUID> parse(String text) {
        try {
            return Optional.of(UUIDUtil.uuid(text));
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    public static byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        SECURE.nextBytes(bytes);
        return bytes;
    }

    public static String token(String prefix) {
        return prefix + Base64.getUrlEncoder().withoutPadding().encodeToString(randomBytes(32));
    }

    /** What is stored of a token. Tokens are random and long, so a fast hash is enough. */
    public static String hash(String token) {
        return Hashing.sha256().hashBytes(token.getBytes(UTF_8)).toString();
    }
}
