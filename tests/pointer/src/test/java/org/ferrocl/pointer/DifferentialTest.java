package org.ferrocl.pointer;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.util.List;
import java.util.stream.IntStream;
import org.ferrocl.testing.Fork;
import org.ferrocl.testing.Jdks;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One binary, compiled against BridJ 0.7.0, prints the same on it and on ours. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64", disabledReason = "the stock jar needs its native library")
class DifferentialTest {
    private static List<String> expected;

    @BeforeAll
    static void runOnStock() {
        // BridJ passes neither the JVM's checks nor its own assertions.
        expected = transcript(tour("stock").options("-XX:-CheckJNICalls", "-da"));
        assertTrue(expected.size() > 4000, "the tour ended early");
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 17, 25})
    void agreesWithStock(int jdk) {
        List<String> actual = transcript(tour("ours").jdk(Jdks.home(jdk)));
        assertEquals(expected.size(), actual.size());
        assertAll(IntStream.range(0, actual.size()).mapToObj(i -> () -> assertEquals(expected.get(i), actual.get(i))));
    }

    private static Fork tour(String jars) {
        return Fork.of("org.ferrocl.pointer.differential.Tour")
                .classPath(System.getProperty("ferrocl.test." + jars)
                        + File.pathSeparator
                        + System.getProperty("ferrocl.test.tour"));
    }

    private static List<String> transcript(Fork tour) {
        return tour.succeed().lines().filter(line -> line.startsWith("> ")).toList();
    }
}
