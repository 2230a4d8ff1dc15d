package org.ferrocl.lowlevel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.ArrayList;
import java.util.List;
import org.ferrocl.testing.Fork;
import org.ferrocl.testing.Jdks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The same programs, on each jar that calls our natives. */
class ProgramsTest {
    @ParameterizedTest
    @CsvSource({
        "STOCK_2_3_2, 17",
        "STOCK_2_3_2, 25",
        "STOCK_2_6_0, 17",
        "STOCK_2_6_0, 25",
        "OURS_WITH_GLUEGEN_2_3_2, 17",
        "OURS_WITH_GLUEGEN_2_6_0, 25"
    })
    void checksPassOnARealDriver(Jocl jocl, int jdk) {
        List<Class<?>> suites = new ArrayList<>(
                List.of(ExtentChecks.class, MappingChecks.class, ProgramChecks.class, LifetimeChecks.class));
        if (jocl.hasNewerVersions()) {
            suites.add(NewerVersionChecks.class);
        }
        if (jdk >= 22) {
            suites.add(ArenaChecks.class);
        }
        if (jocl.isStock()) {
            suites.add(HighLevelChecks.class);
        }
        assertPassed(jocl, checks(jocl, suites).jdk(Jdks.home(jdk)).succeed());
    }

    @ParameterizedTest
    @EnumSource(names = {"STOCK_2_3_2", "OURS_WITH_GLUEGEN_2_6_0"})
    void checksPassOnTheTestDriver(Jocl jocl) {
        assertPassed(
                jocl,
                checks(jocl, List.of(TestDriverChecks.class)).withTestDriver().succeed());
    }

    @ParameterizedTest
    @EnumSource(names = {"STOCK_2_3_2", "STOCK_2_6_0"})
    void aReusedBufferKeepsItsDataOnAGpu(Jocl jocl) {
        String output = jocl.run(ReusedBuffer.class).succeed();
        assumeFalse(output.contains("no GPU"));
        assertOnlyOurNative(jocl, output);
    }

    @Test
    void aReusedBufferIsPinnedUntilItsRelease() {
        Jocl jocl = Jocl.STOCK_2_6_0;
        // With more threads, the ring would be pinned too.
        Fork fork = jocl.run(ReusedBuffer.class, "posed").env("FERROCL_COPY_THREADS", "1");
        assertOnlyOurNative(jocl, fork.withTestDriver().succeed());
    }

    @ParameterizedTest
    @EnumSource(names = {"STOCK_2_6_0", "OURS_WITH_GLUEGEN_2_6_0"})
    void aNewerFunctionNamesTheVersionThatItNeeds(Jocl jocl) {
        String output = jocl.run(OldPlatform.class).withTestDriver().succeed();
        assertTrue(output.contains("clEnqueueMarkerWithWaitList") && output.contains("1.2"), output);
    }

    @ParameterizedTest
    @EnumSource(names = {"OURS_WITH_GLUEGEN_2_3_2", "OURS_WITH_GLUEGEN_2_6_0"})
    void ourJarRunsWithoutGlueGensNative(Jocl jocl) {
        assumeTrue(System.getenv("FERROCL_DEVICE") == null, "naming a platform takes a PointerBuffer");
        Fork.Result result =
                jocl.runWithoutGlueGenNative(WithoutGlueGenNative.class).run();
        assertEquals(0, result.exitCode(), result.output());
    }

    private static Fork checks(Jocl jocl, List<Class<?>> suites) {
        return jocl.run(Checks.class, suites.stream().map(Class::getName).toArray(String[]::new));
    }

    private static void assertPassed(Jocl jocl, String output) {
        assertTrue(output.contains("passed "), output);
        assertFalse(output.lines().anyMatch(line -> line.startsWith("failed ")), output);
        assertOnlyOurNative(jocl, output);
    }

    private static void assertOnlyOurNative(Jocl jocl, String output) {
        assertEquals(
                jocl.isStock() ? List.of("loaded libjocl.so of FerroCL") : List.of(),
                output.lines().filter(line -> line.startsWith("loaded ")).toList());
    }
}
