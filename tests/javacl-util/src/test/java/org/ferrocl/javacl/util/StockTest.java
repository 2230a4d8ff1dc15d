package org.ferrocl.javacl.util;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.ferrocl.testing.ApiCheck;
import org.ferrocl.testing.Fork;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class StockTest {
    private static final String PACKAGE = "com.nativelibs4java.opencl.util.";
    private static final String STOCK = System.getProperty("ferrocl.test.stock");
    private static final String OURS = System.getProperty("ferrocl.test.ours");

    /** The six wrappers that JavaCL's source generator wrote, and a field that holds one. */
    private static final Set<String> LEFT_OUT = Set.of(
            "LinearAlgebraKernels",
            "XORShiftRandom",
            "fft.DoubleDFTProgram",
            "fft.DoubleFFTProgram",
            "fft.FloatDFTProgram",
            "fft.FloatFFTProgram",
            "ParallelRandom.randomProgram");

    @Test
    void onlyTheGeneratedWrappersAreMissing() {
        ApiCheck.Report report = ApiCheck.compare(STOCK, OURS, type -> type.startsWith(PACKAGE));
        Set<String> missing = report.gaps().stream()
                .filter(gap -> !isInheritedGenerically(gap))
                .map(gap -> (gap.type() + "." + gap.member())
                        .substring(PACKAGE.length())
                        .replaceAll("\\.$|[(:].*", ""))
                .collect(Collectors.toSet());
        assertEquals(LEFT_OUT, missing, report.gaps()::toString);
        assertTrue(report.members() > 200, report.members() + " members compared");
    }

    /** The float and double transforms inherit one method over {@code T}, where the stock ones each declare their own. */
    private static boolean isInheritedGenerically(ApiCheck.Gap gap) {
        String[] signatures = gap.problem().replaceFirst("^signature ", "").split(" should be ", -1);
        String real = gap.type().contains("Float") ? "Float" : "Double";
        return gap.type().startsWith(PACKAGE + "fft.")
                && signatures.length == 2
                && signatures[0].replace("<T0;>", "<Ljava/lang/" + real + ";>").equals(signatures[1]);
    }

    @Test
    @EnabledOnOs(
            value = OS.LINUX,
            architectures = "amd64",
            disabledReason = "the stock jar needs BridJ's native library")
    @DisabledIfEnvironmentVariable(
            named = "FERROCL_DEVICE",
            matches = ".+",
            disabledReason = "the stock jar ignores it")
    void oneBinaryPrintsTheSameOnBoth() {
        // Or the stock library keeps binaries in the user's home, and fails the JVM's checks.
        List<String> expected = transcript(tour(STOCK).options("-Djavacl.cacheBinaries=false", "-XX:-CheckJNICalls"));
        assertTrue(expected.size() > 60, "the tour ended early");
        assertEquals(String.join("\n", expected), String.join("\n", transcript(tour(OURS))));
    }

    private static Fork tour(String jars) {
        return Fork.of("org.ferrocl.javacl.util.differential.Tour")
                .classPath(jars + File.pathSeparator + System.getProperty("ferrocl.test.tour"));
    }

    private static List<String> transcript(Fork tour) {
        return tour.succeed().lines().filter(line -> line.startsWith("> ")).toList();
    }
}
