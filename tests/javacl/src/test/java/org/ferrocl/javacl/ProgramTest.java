package org.ferrocl.javacl;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLBuildException;
import com.nativelibs4java.opencl.CLException;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLProgram;
import com.nativelibs4java.util.IOUtils;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProgramTest extends OnDevice {
    private static final String ANSWER = "kernel void answer(global int* out) { *out = ANSWER; }";

    @TempDir
    Path folder;

    private int answer(CLProgram program) {
        CLBuffer<Integer> out = counting(1);
        return out.read(queue, program.createKernel("answer", out).enqueueTask(queue))
                .getInt();
    }

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    @Test
    void aFileAsPeopleSaveItBuildsAndIsStored() throws IOException {
        Path file = write("my kernel.cl", "\uFEFF// é 漢字 😀\r\n#define ANSWER \\\r\n  (HALF * 2)\r\n" + ANSWER);
        for (String source : List.of(Files.readString(file), "// first\n" + IOUtils.readText(file.toFile()))) {
            CLProgram program = context.createProgram(source).defineMacro("HALF", 21);
            assertEquals(42, answer(program));
            assertEquals(-1, program.getSource().indexOf('\uFEFF'));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "two words", "é😀", "a -DANSWER=1 \"quoted\""})
    void anIncludePathMayHaveAnyName(String name) throws IOException {
        write(name + "/nested/outer.h", "\uFEFF#include \"../inner.h\"\r\n");
        write(name + "/inner.h", "#ifndef ANSWER\n#define ANSWER 42\n#endif\n");
        CLProgram program = context.createProgram("#include \"nested/outer.h\"\n", ANSWER);
        program.addInclude(folder.resolve(name).toString());
        assertEquals(42, answer(program));
    }

    @Test
    void aChangedIncludeChangesTheNextBuild() throws IOException {
        for (int value : new int[] {1, 2}) {
            write("answer.h", "#define ANSWER " + value + "\n");
            CLProgram program = context.createProgram("#include <answer.h>\n", ANSWER);
            program.addInclude(folder.toString());
            assertEquals(value, answer(program));
        }
    }

    @Test
    void includesThatIncludeEachOtherAreFoundInAJar() throws IOException {
        Path jar = folder.resolve("headers.jar");
        try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
            Files.writeString(zip.getPath("a.h"), "#ifndef A\n#define A 40\n#include \"./b.h\"\n#endif\n");
            Files.writeString(zip.getPath("b.h"), "#include \"a.h\"\n#define ANSWER (A + 2)\n");
        }
        CLProgram program = context.createProgram("#include \"a.h\"\n// #include \"absent.h\"\n", ANSWER);
        program.addInclude("jar:" + jar.toUri() + "!/");
        assertEquals(Set.of("a.h", "b.h"), program.resolveInclusions().keySet());
        assertEquals(42, answer(program));
    }

    @Test
    void theMathOptionsAreAccepted() {
        CLProgram program = context.createProgram(ANSWER).defineMacro("ANSWER", 42);
        program.setNoSignedZero();
        program.setFastRelaxedMath();
        program.setFiniteMathOnly();
        program.setMadEnable();
        program.setUnsafeMathOptimizations();
        assertEquals(42, answer(program));
    }

    @Test
    void aMacroOfSeveralWordsIsNoOption() {
        CLProgram.passMacrosAsSources = false;
        try {
            CLProgram program =
                    context.createProgram(ANSWER).defineMacro("D", 2).defineMacro("ANSWER", "44 -D");
            assertEquals(42, answer(program));
        } finally {
            CLProgram.passMacrosAsSources = true;
        }
    }

    @Test
    void aFailedBuildCarriesItsLogAndMayBeTriedAgain() {
        CLProgram program = context.createProgram(ANSWER);
        assertSame(
                program,
                assertRefused(CLBuildException.class, program::build, "ANSWER", "-DJAVACL=1")
                        .getProgram());
        program.addBuildOption("-DANSWER=42");
        assertEquals(42, answer(program));
        assertRefused(CLException.InvalidKernelName.class, () -> program.createKernel("question"), "answer");
    }

    @Test
    void aBuiltProgramKeepsItsKernels() {
        CLBuffer<Integer> out = counting(1);
        CLKernel kernel = kernel("put", out, 9);
        assertThrows(IllegalThreadStateException.class, kernel.getProgram()::build);
        assertThrows(IllegalThreadStateException.class, kernel.getProgram()::compile);
        assertEquals(9, out.read(queue, kernel.enqueueTask(queue)).getInt());
    }

    @Test
    void programsAreCompiledApartAndLinked() {
        CLProgram library = context.createProgram("int twice(int x) { return FACTOR * x; }")
                .defineMacro("FACTOR", 2)
                .compile();
        CLProgram main = context.createProgram("int twice(int x);", ANSWER).defineMacro("ANSWER", "twice(21)");
        assertEquals(42, answer(context.linkProgram("", main, library)));
        assertRefused(CLBuildException.class, () -> context.linkProgram("", main), "clLinkProgram");
    }
}
