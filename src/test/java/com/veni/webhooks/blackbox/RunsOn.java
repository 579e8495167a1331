package com.veni.webhooks.blackbox;

import com.veni.webhooks.testing.Database;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/** Binds a class of {@link Cases}, or the ones nested in it, to a database. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(SharedService.Resolver.class)
@interface RunsOn {
    Database value();
}
