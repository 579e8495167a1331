package com.veni.webhooks.store.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.net.URLEncoder;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.ds.PGSimpleDataSource;

class PostgresUrlTest {
    @Test
    void eachPartReachesTheDriver() {
        PGSimpleDataSource source =
                new PostgresUrl(" postgres://veni:a+b:c@db_1.test:6432/orders?sslmode=require\r\n").source();

        assertThat(source.getUser()).isEqualTo("veni");
        assertThat(source.getPassword()).isEqualTo("a+b:c");
        assertThat(source.getServerNames()).containsExactly("db_1.test");
        assertThat(source.getPortNumbers()).containsExactly(6432);
        assertThat(source.getDatabaseName()).isEqualTo("orders");
        assertThat(source.getSslMode()).isEqualTo("require");
    }

    @Test
    void thePortAndThePasswordMayBeLeftOut() {
        PGSimpleDataSource source = new PostgresUrl("postgresql://veni@[::1]/veni").source();

        assertThat(source.getPortNumbers()).containsExactly(5432);
        assertThat(source.getPassword()).isNull();
    }

    @Test
    void aStandbyMayBeNamedToo() {
        assertThat(new PostgresUrl("postgresql://veni:x@a.test:5432,b.test:5433/veni")
                        .source()
                        .getServerNames())
                .containsExactly("a.test", "b.test");
    }

    @Property(seed = "1", tries = 200)
    void anyLoginSurvivesPercentEncoding(
            @ForAll @StringLength(min = 1, max = 20) String user,
            @ForAll @StringLength(min = 1, max = 20) String password) {
        PGSimpleDataSource source =
                new PostgresUrl("postgresql://" + encoded(user) + ":" + encoded(password) + "@db.test/veni").source();

        assertThat(source.getUser()).isEqualTo(user);
        assertThat(source.getPassword()).isEqualTo(password);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mysql://veni:hunter2@db.test/veni",
                "jdbc:postgresql://db.test/veni?password=hunter2",
                "postgresql://db.test/hunter2",
                "postgresql://veni:hunter2 x@db.test/veni",
                "postgresql://veni:hunter2%@db.test/veni",
                "postgresql://veni:hunter2#1@db.test/veni",
                "postgresql://veni:hunter2/1@db.test/veni",
                "postgresql://veni:a@hunter2/1@db.test/veni",
                "postgresql://veni:a@hunter2#1@db.test/veni",
                "postgresql://veni:hunter2@db.test:port/veni",
                "postgresql://veni:hunter2@db.test:99999/veni"
            })
    void aWrongUrlIsRefusedWithoutItsPassword(String url) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new PostgresUrl(url))
                .withMessageContaining("postgresql://user:password@")
                .withMessageNotContaining("hunter2")
                .withNoCause();
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
