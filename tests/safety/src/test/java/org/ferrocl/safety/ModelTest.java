package org.ferrocl.safety;

import static org.junit.jupiter.api.Assertions.assertFalse;

import org.ferrocl.testing.Fork;
import org.junit.jupiter.api.Test;

/** A few seconds of the soak. */
class ModelTest {
    @Test
    void randomCallsFromFourThreadsAgreeWithTheModel() {
        assertPasses(soak("30000", "4", "1"));
    }

    @Test
    void soTheyDoWhereHostMemoryIsPinned() {
        assertPasses(soak("15000", "4", "2").withTestDriver().env("FERROCL_TEST_DRIVER", "gpu"));
    }

    private static Fork soak(String... arguments) {
        return Fork.of(Soak.class, arguments).options("-Xms128m", "-Xmx128m", "-XX:+AlwaysPreTouch");
    }

    private static void assertPasses(Fork soak) {
        String report = soak.succeed();
        assertFalse(report.matches("(?s).*, 0 (invalid calls|calls on released objects|MiB).*"), report);
        assertFalse(report.contains("Exception"), report);
    }
}
