package org.ferrocl.lwjgl;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ferrocl.testing.Fork;
import org.ferrocl.testing.Jdks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.LWJGLException;
import org.lwjgl.Sys;
import org.lwjgl.opencl.CL;

/** Whole programs on the stock jar and the real driver, each in a JVM of its own. */
class DropInTest {
    private static List<String> results(Fork program) {
        return program.succeed().lines().filter(line -> line.startsWith("= ")).toList();
    }

    private static List<String> expected(Natives... loaded) {
        return List.of("= sum 1998000", "= listener on FerroCL", "= loaded " + List.of(loaded), "= 7 / 0 throws");
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void aProgramRunsWithoutTheStockNative(int jdk) {
        assertEquals(
                expected(Natives.OURS), results(Natives.OURS.fork(Saxpy.class).jdk(Jdks.home(jdk))));
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void oneCallTakesOpenCLOverFromTheStockNative(int jdk) {
        assumeStockLoads(jdk);
        assertEquals(
                expected(Natives.STOCK),
                results(Natives.STOCK.fork(Saxpy.class, "take-over").jdk(Jdks.home(jdk))));
    }

    @Test
    void aTakeOverAfterCreateIsRefused() throws LWJGLException {
        CL.create();
        Exception refusal = assertThrows(IllegalStateException.class, Lwjgl::takeOverOpenCL);
        assertEquals("Call Lwjgl.takeOverOpenCL() before CL.create()", refusal.getMessage());
    }

    /** Files that are no libraries hide the names that the jar asks for. */
    @Test
    void theLoaderIsFoundWithoutItsDevelopmentLink(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("libOpenCL.so"), "");
        Files.writeString(folder.resolve("libOpenCL64.so"), "");
        String path = folder + ":" + System.getenv().getOrDefault("LD_LIBRARY_PATH", "/nonexistent");

        assertEquals(
                expected(Natives.OURS),
                results(Natives.OURS
                        .fork(Saxpy.class)
                        .options("-Djava.library.path=" + folder)
                        .env("LD_LIBRARY_PATH", path)));
    }

    /** The stock native is for x86-64, and needs X11's libraries and the JDK's {@code libjawt}. */
    private static void assumeStockLoads(int jdk) {
        assumeTrue(
                Natives.STOCK.fork(LoadOnly.class).jdk(Jdks.home(jdk)).run().exitCode() == 0, "the stock native loads");
    }

    static final class LoadOnly {
        private LoadOnly() {}

        public static void main(String[] args) {
            Sys.initialize();
        }
    }
}
