package org.ferrocl.javacl;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.ferrocl.testing.Fork;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * One binary, compiled against JavaCL 1.0.0-RC4, prints the same on it and on the jars of {@code build/dist/javacl}.
 */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64", disabledReason = "the stock jar needs BridJ's native library")
@DisabledIfEnvironmentVariable(named = "FERROCL_DEVICE", matches = ".+", disabledReason = "the stock jar ignores it")
class DifferentialTest {
    private static final String SEED = "7";

    @TempDir
    static Path folder;

    private static List<String> expected;

    @BeforeAll
    static void runOnStock() {
        expected = transcript("stock");
        assertTrue(expected.size() > 900, "the tour ended early");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dist", "bridj"})
    void agreesWithStock(String jars) {
        List<String> actual = transcript(jars);
        assertEquals(expected.size(), actual.size());
        assertAll(IntStream.range(0, actual.size()).mapToObj(i -> () -> assertEquals(expected.get(i), actual.get(i))));
    }

    private static List<String> transcript(String jars) {
        return Fork.of("org.ferrocl.javacl.differential.Tour", SEED, folder.toString())
                .classPath(System.getProperty("ferrocl.test." + jars)
                        + File.pathSeparator
                        + System.getProperty("ferrocl.test.tour"))
                // Or the stock library keeps binaries in the user's home.
                .options("-Djavacl.cacheBinaries=false", "-Djava.awt.headless=true")
                // BridJ does not pass the JVM's checks.
                .options(jars.equals("dist") ? "-XX:+CheckJNICalls" : "-XX:-CheckJNICalls")
                .withTestDriver()
                .env("FERROCL_TEST_DRIVER", "gl")
                .succeed()
                .lines()
                .filter(line -> line.startsWith("> "))
                .toList();
    }
}
