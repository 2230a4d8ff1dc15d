package org.ferrocl.safety;

import static org.junit.jupiter.api.Assertions.assertFalse;

import org.ferrocl.testing.Fork;
import org.junit.jupiter.api.Test;

/** A few seconds of the soak. */
class ModelTest {
    @Test
    void randomCallsFromFourThreadsAgreeWithTheModel() {
        assertPasses(Fork.of(Soak.class, "30000", "4", "1"));
    }

    @Test
    void soTheyDoWhereHostMemoryIsPinned() {
        assertPasses(Fork.of(Soak.class, "15000", "4", "2").withTestDriver().env("FERROCL_TEST_DRIVER", "gpu"));
    }

    private static void assertPasses(Fork soak) {
        String report = soak.succeed();
        assertFalse(report.matches("(?s).*, 0 (invalid calls|calls on released objects|MiB).*"), report);
        assertFalse(report.contains("Exception"), report);
    }
}
