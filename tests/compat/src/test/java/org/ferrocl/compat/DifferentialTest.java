package org.ferrocl.compat;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.ferrocl.testing.Fork;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One compiled program plays the same calls on a stock jar and on ours. */
class DifferentialTest {
    /** {@code -Pseeds=100} asks for a longer search. */
    private static final String SEEDS = System.getProperty("compat.seeds");

    /** Each probe of {@code Faults}, what stock gives, and what is right. docs/migration.md lists them for users. */
    private static final String CORRECTIONS = """
            buffer not rewound | 65 | 1
            position in mid-buffer | done | throws CLInvalidValueException -30
            read into a read-only buffer | done | throws CLInvalidValueException -30
            rectangle larger than the host buffer | done | throws CLInvalidValueException -30
            image larger than the host buffer | done | throws CLInvalidValueException -30
            size past 2 GiB | 16 | throws IllegalArgumentException
            2D rectangle with pitches | 2 | 8
            doubled image formats | true | false
            image mapping | throws UnsatisfiedLinkError | 9
            unmap after a relative put | throws CLInvalidValueException -30 | done
            mapping after release | 64 | 0
            full event list | [true, 0] | [true, 1]
            wait for part of a list | throws IndexOutOfBoundsException | done
            wait for a failed event | done | throws CLExecStatusErrorForEventsInWaitListException -14
            empty condition | throws CLInvalidEventWaitListException -57 | done
            one-letter kernel name | [] | [k]
            source beyond ASCII | throws CLBuildProgramFailureException -11 | true
            int for a float parameter | narrow | throws CLInvalidArgValueException -50
            division by zero | 7 | throws ArithmeticException
            listener that throws | [throws ArithmeticException, false] | [done, true]
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void theHighLevelBehavesAsStockWithoutGlueGensNative(Release release) throws IOException {
        assertEquals("", differences(release::onStock, release::onOurs, "high", SEEDS));
    }

    @ParameterizedTest
    @EnumSource
    void theLowLevelBehavesAsStock(Release release) throws IOException {
        assertEquals("", differences(release::onStock, release::onOursWithGlueGenNative, "low", SEEDS));
    }

    @ParameterizedTest
    @EnumSource
    void theFaultsOfStockAreCorrected(Release release) throws IOException {
        assertEquals(CORRECTIONS, differences(release::onStock, release::onOurs, "faults", "1"));
    }

    /** The first lines of the stock transcript that ours does not repeat. Ours may have more getters. */
    private String differences(
            BiFunction<String, String[], Fork> stock,
            BiFunction<String, String[], Fork> ours,
            String calls,
            String seeds)
            throws IOException {
        Map<String, String> expected = transcript(stock, calls, seeds);
        Map<String, String> actual = transcript(ours, calls, seeds);
        assertTrue(expected.containsKey("seed 0 released"), "the program ran to its end");
        Set<String> reported = new HashSet<>();
        return expected.keySet().stream()
                .filter(key -> !expected.get(key).equals(actual.get(key)))
                .filter(key -> reported.add(cause(key)))
                .limit(40)
                .map(key -> key + " | " + expected.get(key) + " | " + actual.get(key) + "\n")
                .collect(Collectors.joining());
    }

    /** Memory that differs once does so for the rest of its seed, and a step that differs does so in every seed. */
    private static String cause(String key) {
        return key.endsWith(" memory") ? key.replaceFirst(" step .*", "") : key.replaceFirst("seed \\d+ step \\d+", "");
    }

    private Map<String, String> transcript(BiFunction<String, String[], Fork> jars, String calls, String seeds)
            throws IOException {
        Path file = Files.createTempFile(folder, calls, ".txt");
        jars.apply("Transcript", new String[] {calls, file.toString(), seeds}).succeed();
        Map<String, String> notes = new LinkedHashMap<>();
        for (String line : Files.readAllLines(file)) {
            String[] note = line.split("\t", 2);
            notes.put(note[0], note[1]);
        }
        return notes;
    }
}
