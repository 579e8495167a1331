package com.veni.webhooks.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.veni.webhooks.faults.Checker.Breach;
import com.veni.webhooks.testing.Database;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("system")
class FaultsIT {
    @ParameterizedTest
    @EnumSource
    @Execution(ExecutionMode.CONCURRENT)
    void everyKindOfFaultBreaksNoPromise(Database database) {
        // The sources go where several nodes contend for them. A second broker would crowd a small machine.
        WayIn wayIn = database == Database.POSTGRESQL ? new EveryWayIn() : new ApiWayIn();
        Report report = Round.run(Plan.brief(database), wayIn);

        System.out.println(Report.table(List.of(report)));
        report.assertNoBreach();
        assertThat(report.evidence().accepted())
                .hasSizeGreaterThanOrEqualTo(report.plan().events());
        assertThat(Checker.check(withoutArrivalsOf(1000, report.evidence())).breaches())
                .as("the same round with a planted loss")
                .containsKey(Breach.LOST);
    }

    private static Evidence withoutArrivalsOf(int event, Evidence real) {
        var rest = real.arrivals().stream().filter(it -> it.event() != event).toList();
        return new Evidence(real.accepted(), rest, real.history(), real.disabled());
    }
}
