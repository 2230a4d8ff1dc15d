package org.ferrocl.packaging;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.ferrocl.testing.Fork;
import org.ferrocl.testing.Jdks;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DoctorTest {
    @TempDir
    Path folder;

    private Fork doctor;

    @BeforeEach
    void copyTheJarAlone() throws IOException {
        doctor = Fork.of(
                "-jar",
                Files.copy(Jars.core(), folder.resolve("ferrocl-core.jar")).toString());
    }

    @Test
    void showsAndTriesEachDevice() {
        String output = doctor.jdk(Jdks.home(25)).succeed();
        assertShows(
                output,
                "Native library .*ferrocl",
                "OpenCL loader .*OpenCL",
                "Platform .*OpenCL \\d",
                "Device 0 ",
                "Memory .* in one buffer",
                "Test kernel +all \\d+ results are right",
                "Transfers +[\\d.]+ GB/s write, [\\d.]+ GB/s read",
                "Everything works");
        assertFalse(output.contains("WARNING"), output);
    }

    @Test
    void withoutALoaderSaysWhatItTriedAndWhatToInstall() {
        String absent = folder.resolve("absent.so").toString();
        assertFails(doctor.env("FERROCL_OPENCL", absent), Pattern.quote(absent), "Install your GPU vendor's driver");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void withoutADriverSaysWhereItLookedAndWhatToInstall() {
        assertFails(
                doctor.env("OCL_ICD_VENDORS", folder.toString()).env("OCL_ICD_FILENAMES", ""),
                "found no driver in " + Pattern.quote(folder.toString()),
                "pocl-opencl-icd");
    }

    @Test
    void withoutTheNativeLibrarySaysWhy() {
        assertFails(doctor.options("-Dferrocl.library=absent"), "cannot load -Dferrocl.library=absent");
    }

    private static void assertFails(Fork fork, String... patterns) {
        Fork.Result result = fork.run();
        assertEquals(1, result.exitCode(), result.output());
        assertShows(result.output(), patterns);
        assertFalse(result.output().contains("\tat "), result.output());
    }

    private static void assertShows(String output, String... patterns) {
        for (String pattern : patterns) {
            assertTrue(Pattern.compile(pattern).matcher(output).find(), pattern + " is not in:\n" + output);
        }
    }
}
