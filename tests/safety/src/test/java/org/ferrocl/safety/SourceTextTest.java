package org.ferrocl.safety;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.jogamp.opencl.CLProgram;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Source reaches the compiler whole, however it was saved. */
class SourceTextTest extends OnDevice {
    /** Ends in its last needed character, so that losing one breaks it. Its result is 5. */
    private static final String SOURCE =
            "// café 中文注释 Привет\r\n#define FIVE \\\r\n sizeof(\"😀\")\r\nkernel void k(global int* out) { out[0] = FIVE; }";

    @Test
    void anyScriptAndAByteOrderMarkBuildFromAString() {
        assertEquals(
                5, resultOf(context.createProgram("\ufeff" + SOURCE).build().createCLKernel("k")));
        assertEquals(SOURCE, context.createProgram(SOURCE).getSource());
    }

    @Test
    void anyScriptAndAByteOrderMarkBuildFromAFile() throws IOException {
        CLProgram program = context.createProgram(new ByteArrayInputStream(("\ufeff" + SOURCE).getBytes(UTF_8)));
        assertEquals(5, resultOf(program.build().createCLKernel("k")));
    }

    @Test
    void anIncludePathMayHoldAnyScript(@TempDir Path folder) throws IOException {
        Path headers = Files.createDirectory(folder.resolve("é中😀"));
        Files.writeString(headers.resolve("five.h"), "#define FIVE 5\n");

        CLProgram program =
                context.createProgram("#include \"five.h\"\nkernel void k(global int* out) { out[0] = FIVE; }");

        assertEquals(5, resultOf(program.build("-I " + headers).createCLKernel("k")));
    }

    @Test
    void oneLetterTextsAreKept() {
        assertEquals("k", program().createCLKernels().get("k").name);
        assertEquals(";", context.createProgram(";").getSource());
    }
}
