package org.ferrocl.javacl.util;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLQueue;
import com.nativelibs4java.opencl.CLUserEvent;
import com.nativelibs4java.opencl.JavaCL;
import java.util.Random;
import java.util.function.Function;
import org.bridj.Pointer;
import org.ferrocl.testing.Refusals;
import org.junit.jupiter.api.function.Executable;

/** One context for all tests. Its queue is out of order where it can be, so that a missing wait shows. */
abstract class OnDevice {
    static final CLContext CONTEXT = JavaCL.createBestContext();
    static final CLQueue QUEUE = CONTEXT.createDefaultOutOfOrderQueueIfPossible();

    final Random random = new Random(11);

    /** A buffer with a copy of an array of primitives. */
    static <T> CLBuffer<T> buffer(Object array) {
        return CONTEXT.createBuffer(CLMem.Usage.InputOutput, Pointer.<T>pointerToArray(array), true);
    }

    /** A buffer of floats or of doubles. */
    static <T> CLBuffer<T> buffer(boolean doubles, double... values) {
        assumeTrue(!doubles || CONTEXT.isDoubleSupported());
        float[] floats = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            floats[i] = (float) values[i];
        }
        return buffer(doubles ? values : floats);
    }

    static double[] read(CLBuffer<?> numbers, CLEvent after) {
        return doubles(numbers.read(QUEUE, after));
    }

    static double[] doubles(Pointer<?> numbers) {
        return numbers.asList().stream()
                .mapToDouble(value -> ((Number) value).doubleValue())
                .toArray();
    }

    /** Enqueues work while its input is still zeros, and only then lets the write that it must wait for begin. */
    static <T> CLEvent beforeInputArrives(CLBuffer<T> input, Function<CLEvent, CLEvent> work) {
        Pointer<T> values = input.read(QUEUE);
        input.write(QUEUE, Pointer.allocateArray(input.getIO(), input.getElementCount()), true);
        CLUserEvent gate = CONTEXT.createUserEvent();
        try {
            return work.apply(input.write(QUEUE, values, false, gate));
        } finally {
            gate.setComplete();
        }
    }

    static void assertRefused(String words, Executable call) {
        Refusals.assertRefused(IllegalArgumentException.class, call, words);
    }
}
