package org.ferrocl.jocl;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLException;
import com.jogamp.opencl.CLException.CLBuildProgramFailureException;
import com.jogamp.opencl.CLException.CLInvalidKernelNameException;
import com.jogamp.opencl.CLProgram;
import com.jogamp.opencl.CLProgram.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sources, options, binaries, listeners and linking. */
class ProgramTest extends OnDevice {
    private static final String ANSWER = "kernel void k(global int *out) { out[0] = ANSWER; }\n";

    private int run(CLProgram program) {
        return resultOf(program.createCLKernel("k"));
    }

    @Test
    void aProgramDescribesItself() {
        CLProgram program = context.createProgram(KERNELS);
        assertFalse(program.isExecutable());
        assertEquals(Status.BUILD_NONE, program.getBuildStatus(device));
        assertEquals(Map.of(), program.getBinaries());
        assertTrue(program.build(device).isExecutable());
        assertEquals(Status.BUILD_SUCCESS, program.getBuildStatus().get(device));
        assertEquals(
                Set.of("store", "f", "scalars", "shape"),
                program.createCLKernels().keySet());
        assertEquals(KERNELS, program.getSource());
        assertRefused(CLInvalidKernelNameException.class, () -> program.createCLKernel("stor"), "stor\"", "shape");
        program.release();
        assertEquals(
                List.of("", "", Map.of()),
                List.of(program.getSource(), program.getBuildLog(), program.getBuildStatus()));
    }

    @Test
    void aFileAsEditorsSaveItBuildsAndIncludes(@TempDir Path folder) throws IOException {
        Path headers = Files.createDirectory(folder.resolve("en-têtes😀"));
        Files.writeString(headers.resolve("answer.h"), "#define ANSWER \\\r\n 42\r\n");
        String text = "\uFEFF// größe, 大小, 😀\r\n#include \"answer.h\"\r\n" + ANSWER.trim();
        Path file = Files.writeString(folder.resolve("my kernel.cl"), text);
        assertEquals(42, run(context.createProgram(Files.newInputStream(file)).build("-I " + headers)));
        assertEquals(42, run(context.createProgram(text).build("-I " + headers)));
    }

    @Test
    void optionsReachTheCompiler() {
        CLProgram program = context.createProgram(ANSWER);
        assertEquals(1, run(program.build(CLProgram.define("ANSWER"), CLProgram.CompilerOptions.ENABLE_MAD)));
        assertEquals(
                7,
                run(program.prepare().withDefine("ANSWER", 7).forDevice(device).build()));
    }

    @Test
    void binariesLoadInAnotherContext() {
        Map<CLDevice, byte[]> binaries =
                context.createProgram(ANSWER).build("-D ANSWER=7").getBinaries();
        try (CLContext other = CLContext.create()) {
            assertEquals(
                    Set.of("k"),
                    other.createProgram(binaries).build().createCLKernels().keySet());
        }
        assertEquals(7, run(context.createProgram(binaries).build()));
        assertThrows(
                CLException.class,
                () -> context.createProgram(Map.of(device, noise(100, 1))).build());
    }

    @Test
    void aFailedBuildCarriesItsLog() {
        CLProgram program = context.createProgram(ANSWER);
        assertRefused(CLBuildProgramFailureException.class, program::build, "ANSWER");
        assertTrue(program.getBuildLog().contains("ANSWER"));
        assertEquals(Status.BUILD_ERROR, program.getBuildStatus(device));
    }

    @Test
    void aListenerHearsOfEachBuildOnce() throws InterruptedException {
        BlockingQueue<Boolean> outcomes = new LinkedBlockingQueue<>();
        CLProgram program = context.createProgram(ANSWER);
        try {
            program.build(built -> outcomes.add(built.isExecutable()));
        } catch (CLBuildProgramFailureException e) {
            // A driver that builds in the background reports only to the listener.
        }
        assertFalse(outcomes.take());
        program.build(built -> outcomes.add(run(built) == 7), "-D ANSWER=7");
        assertTrue(outcomes.take());
        assertEquals(0, outcomes.size());
    }

    @Test
    void partsAreCompiledAndLinked() {
        CLProgram library =
                context.createProgram("int twice(int x) { return 2 * x; }").compile("");
        CLProgram header = context.createProgram("int twice(int x);");
        CLProgram main = context.createProgram("#include \"twice.h\"\n" + ANSWER)
                .compile("-D ANSWER=twice(21)", Map.of("twice.h", header));
        assertFalse(main.isExecutable());
        CLProgram linked = context.linkProgram("", main, library);
        assertTrue(linked.isExecutable() && context.getPrograms().contains(linked));
        assertEquals(42, run(linked));
        assertRefused(CLException.class, () -> context.createProgram(ANSWER).compile(null), "ANSWER");
    }
}
