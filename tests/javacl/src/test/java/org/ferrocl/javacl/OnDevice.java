package org.ferrocl.javacl;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLQueue;
import com.nativelibs4java.opencl.JavaCL;
import java.util.stream.IntStream;
import org.bridj.Pointer;

/** A context and a queue of its own for each test, which the collector releases. */
abstract class OnDevice {
    static final CLMem.Usage USAGE = CLMem.Usage.InputOutput;

    /** One source for most tests, so that the driver's cache serves it. */
    static final String KERNELS = """
            kernel void put(global int* out, int value) { out[get_global_id(0)] = value; }
            kernel void scale(global float* data, float factor) { data[get_global_id(0)] *= factor; }
            kernel void share(global int* out, local int* scratch) { scratch[0] = 5; out[0] = scratch[0]; }
            kernel void divide(global int* out, int by) { out[0] = out[0] / by; }
            kernel void k(global int* out) { out[get_global_id(0) + 2 * get_global_id(1)] = get_global_id(1); }
            """;

    final CLContext context = JavaCL.createBestContext();
    final CLQueue queue = context.createDefaultQueue();

    final CLKernel kernel(String name, Object... arguments) {
        return context.createProgram(KERNELS).createKernel(name, arguments);
    }

    /** A buffer of 0, 1, 2 and so on. */
    final CLBuffer<Integer> counting(int length) {
        return context.createIntBuffer(USAGE, Pointer.pointerToInts(range(0, length)));
    }

    final int[] ints(CLBuffer<Integer> buffer) {
        return buffer.read(queue).getInts();
    }

    static int[] range(int from, int to) {
        return IntStream.range(from, to).toArray();
    }

    static void assumeOurPointer() {
        assumeFalse(Boolean.getBoolean("ferrocl.test.realBridJ"), "BridJ does not tell that a pointer is released");
    }
}
