package org.ferrocl.javacl.differential;

import static com.nativelibs4java.opencl.CLMem.Usage.InputOutput;
import static org.ferrocl.javacl.differential.Transcript.action;
import static org.ferrocl.javacl.differential.Transcript.value;

import com.nativelibs4java.opencl.CLAbstractUserProgram;
import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLProgram;
import com.nativelibs4java.opencl.CLQueue;
import com.nativelibs4java.opencl.LocalSize;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeSet;
import org.bridj.Pointer;

/** Programs and kernels. The first run stores a program in the folder, and every run loads it. */
record ProgramTour(CLContext context, CLQueue queue, Path folder) {
    private static final String ARGUMENTS = """
            kernel void arguments(global long* out, char b, short s, int i, long l, float f, double d, char z, float3 v,
                                  int2 p, int2 n, uchar2 zs, local int* scratch, global int* none) {
                long all[] = {b, s, i, l, f, d, z, v.z, p.y, n.x, zs.x, none == 0, JAVACL, SIZE, FROM_FOLDER, FROM_JAR};
                out[get_global_id(0)] = all[get_global_id(0)];
            }
            """;

    void run() throws IOException {
        Files.writeString(folder.resolve("folder.h"), "#define FROM_FOLDER 15\n");
        CLProgram program = context.createProgram("#include \"folder.h\"\n#include \"headers/jar.h\"\n", ARGUMENTS);
        program.addInclude(folder.toString());
        program.defineMacro("SIZE", "7 * 2").defineMacro("GONE", 1).undefineMacro("GONE");
        program.setMadEnable();
        value("includes", () -> new TreeSet<>(program.resolveInclusions().keySet()));
        value("included text", () -> program.getIncludedSourceContent("folder.h"));
        value("missing include", () -> program.getIncludedSourceURL("missing.h"));
        value("kernels", program::createKernels);
        value("source", program::getSource);
        value("result", () -> launch(program));
        value("second build", program::build);
        action("late source", () -> program.addSource("// late"));
        value("unknown kernel", () -> program.createKernel("unknown"));
        mistakes(program.createKernel("arguments"));
        stored(program);
        value(
                "syntax error",
                () -> context.createProgram("kernel void broken() { x }").build());
        value("no source", () -> context.createProgram().build());
        value("wrapper", () -> new Wrapper(context).kernel());
    }

    private long[] launch(CLProgram program) {
        CLBuffer<Long> out = context.createLongBuffer(InputOutput, Pointer.allocateLongs(16));
        CLKernel kernel = program.createKernel(
                "arguments",
                out,
                (byte) -1,
                (short) 2,
                3,
                4L,
                5f,
                6d,
                true,
                new float[] {0, 0, 8},
                Pointer.pointerToInts(0, 9),
                IntBuffer.wrap(new int[] {10, 0}),
                new boolean[] {true, false},
                LocalSize.ofIntArray(4),
                CLKernel.NULL_POINTER_KERNEL_ARGUMENT);
        kernel.enqueueNDRange(queue, new int[] {8}, new int[] {8});
        kernel.enqueueNDRange(queue, new long[] {8}, new long[] {8}, new long[] {8});
        return out.read(queue).getLongs();
    }

    private void mistakes(CLKernel kernel) {
        value("arguments not set", () -> kernel.enqueueTask(queue));
        for (Object argument : Arrays.asList('c', "text", 1L, new int[0])) {
            action("int from " + argument.getClass(), () -> kernel.setObjectArg(3, argument));
        }
        action("no such argument", () -> kernel.setArg(99, 1));
        action("no local memory", () -> kernel.setLocalArg(12, 0));
        value("unlike dimensions", () -> kernel.enqueueNDRange(queue, new int[] {4}, new int[] {2, 2}));
    }

    private void stored(CLProgram program) throws IOException {
        Path file = folder.resolve("stored");
        if (!Files.exists(file)) {
            program.store(Files.newOutputStream(file));
        }
        try (InputStream in = Files.newInputStream(file)) {
            CLProgram loaded = context.loadProgram(in);
            value("stored source", loaded::getSource);
            value("stored result", () -> launch(loaded));
        }
        value("from binaries", () -> launch(context.createProgram(program.getBinaries(), null)));
        value(
                "bad binary",
                () -> context.createProgram(Map.of(queue.getDevice(), new byte[40]), null)
                        .createKernels());
        value("bad file", () -> context.loadProgram(new ByteArrayInputStream(new byte[40])));
    }

    private static final class Wrapper extends CLAbstractUserProgram {
        Wrapper(CLContext context) throws IOException {
            super(context, readRawSourceForClass(ProgramTour.class));
        }

        String kernel() {
            defineMacro("TYPE", "float");
            action("short array", () -> checkArrayLength(new int[2], 3, "vector"));
            return createKernel("wrapped") + getProgram().getSource();
        }
    }
}
