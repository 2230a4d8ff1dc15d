package org.ferrocl.javacl;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLProgram;
import com.nativelibs4java.opencl.CLQueue;
import com.nativelibs4java.opencl.JavaCL;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.bridj.Pointer;
import org.junit.jupiter.api.Test;

/** The examples of docs/javacl.md. */
class ManualTest extends OnDevice {
    private static final Path ROOT = Path.of(System.getProperty("ferrocl.test.root"));

    @Test
    void theSwap() {
        CLContext context = JavaCL.createBestContext();
        CLQueue queue = context.createDefaultQueue();
        CLBuffer<Float> data = context.createBuffer(CLMem.Usage.InputOutput, Pointer.pointerToFloats(1, 2, 3));
        CLKernel kernel = context.createProgram(
                        "kernel void scale(global float* x, float by) { x[get_global_id(0)] *= by; }")
                .createKernel("scale", data, 2f);
        CLEvent done = kernel.enqueueNDRange(queue, new int[] {3});
        float[] result = data.read(queue, done).getFloats();
        assertArrayEquals(new float[] {2, 4, 6}, result);
    }

    @Test
    void additions() {
        CLBuffer<Float> data = context.createBuffer(USAGE, Pointer.pointerToFloats(1, 2, 3));

        CLProgram library =
                context.createProgram("float twice(float x) { return 2 * x; }").compile();
        CLProgram main =
                context.createProgram("float twice(float); kernel void run(global float* x) { *x = twice(*x); }");
        CLKernel kernel = context.linkProgram("", main, library).createKernel("run", data);

        CompletableFuture<CLEvent> future = kernel.enqueueTask(queue).toFuture();
        float[] array = new float[3];
        data.read(queue, FloatBuffer.wrap(array), true, future.join());

        String report = context.liveObjects().toString();
        assertTrue(report.contains("buffer: 1, 12 bytes"), report);
        assertArrayEquals(new float[] {2, 2, 3}, array);
        data.release();
    }

    @Test
    void eachExampleStandsInThisFile() throws IOException {
        String tests = Files.readString(ROOT.resolve("tests/javacl/src/test/java/org/ferrocl/javacl/ManualTest.java"))
                .replaceAll("\\s", "");
        List<String> examples = Pattern.compile("(?s)```java(.*?)```")
                .matcher(Files.readString(ROOT.resolve("docs/javacl.md")))
                .results()
                .map(match -> match.group(1).replaceAll("\\s", ""))
                .toList();
        assertEquals(2, examples.size());
        examples.forEach(example -> assertTrue(tests.contains(example), example));
    }
}
