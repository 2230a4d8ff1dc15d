package org.ferrocl.javacl.util;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLProgram;
import com.nativelibs4java.opencl.util.OpenCLType;
import com.nativelibs4java.opencl.util.ReductionUtils;
import com.nativelibs4java.opencl.util.ReductionUtils.Operation;
import com.nativelibs4java.opencl.util.ReductionUtils.Reductor;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.bridj.Pointer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReductionTest extends OnDevice {
    private static final Reductor<Integer> SUM =
            ReductionUtils.createReductor(CONTEXT, Operation.Add, OpenCLType.Int, 1);

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 63, 64, 65, 4096, 4097, 300_001})
    void sumsAnyLength(int length) {
        int[] values = random.ints(length + 1, -1000, 1000).toArray();
        assertEquals(
                Arrays.stream(values, 0, length).sum(),
                SUM.reduce(QUEUE, buffer(values), length, 4).get());
    }

    @ParameterizedTest
    @CsvSource({
        "Min, Byte, 16",
        "Max, Short, 3",
        "Multiply, Long, 2",
        "Min, Double, 4",
        "Max, Float, 1",
        "Add, Float, 8"
    })
    void agreesWithJavaInEachChannel(Operation operation, OpenCLType type, int channels) {
        assumeTrue(type != OpenCLType.Double || CONTEXT.isDoubleSupported());
        int stride = channels == 3 ? 4 : channels;
        int length = 100;
        // Few enough twos that a product stays exact.
        int[] values = random.ints((long) length * stride, -100, 100)
                .map(value -> operation != Operation.Multiply ? value : value > 80 ? 2 : value < 0 ? -1 : 1)
                .toArray();
        Pointer<Object> input = Pointer.allocateArray((Type) type.type, values.length);
        for (int i = 0; i < values.length; i++) {
            input.set(i, boxed(values[i], type));
        }
        Reductor<Object> reductor = ReductionUtils.createReductor(CONTEXT, operation, type, channels);
        double[] expected = IntStream.range(0, channels)
                .mapToDouble(channel -> IntStream.range(0, length)
                        .mapToDouble(i -> values[i * stride + channel])
                        .reduce(inJava(operation))
                        .orElseThrow())
                .toArray();
        assertArrayEquals(expected, doubles(reductor.reduce(QUEUE, OnDevice.<Object>buffer(input.getArray()))));
    }

    private static Object boxed(int value, OpenCLType type) {
        return switch (type) {
            case Byte -> (byte) value;
            case Short -> (short) value;
            case Long -> (long) value;
            case Float -> (float) value;
            default -> (double) value;
        };
    }

    private static DoubleBinaryOperator inJava(Operation operation) {
        return switch (operation) {
            case Add -> Double::sum;
            case Multiply -> (a, b) -> a * b;
            case Min -> Math::min;
            case Max -> Math::max;
        };
    }

    @Test
    void aLongSumOfFloatsStaysAccurate() {
        float[] tenths = new float[1 << 22];
        Arrays.fill(tenths, 0.1f);
        Reductor<Float> sum = ReductionUtils.createReductor(CONTEXT, Operation.Add, OpenCLType.Float, 1);
        assertEquals(0.1 * tenths.length, sum.reduce(QUEUE, buffer(tenths)).get(), 2);
    }

    @Test
    void aMaximumPassesOverNaN() {
        Reductor<Float> most = ReductionUtils.createReductor(CONTEXT, Operation.Max, OpenCLType.Float, 1);
        assertEquals(
                -2,
                most.reduce(QUEUE, buffer(false, Double.NaN, -2, Double.NaN, -3))
                        .get());
        assertEquals(
                Float.NaN,
                most.reduce(QUEUE, buffer(false, Double.NaN, Double.NaN)).get());
    }

    /** A GPU takes this branch of the kernel, so a CPU must be made to. */
    @Test
    void interleavedBlocksCoverEachValueOnce() throws IOException {
        var code = ReductionUtils.getReductionCodeAndMacros(Operation.Add, OpenCLType.Int, 1);
        CLProgram program = CONTEXT.createProgram(code.getFirst()).defineMacro("INTERLEAVED", 1);
        program.defineMacros(code.getSecond());
        CLBuffer<Integer> out = buffer(new int[3]);
        CLKernel pass = program.createKernel("reduce", buffer(new int[] {1, 2, 4, 8, 16, 32}), 2L, 5L, 3L, out);
        assertArrayEquals(new double[] {21, 10, 0}, read(out, pass.enqueueNDRange(QUEUE, new int[] {3})));
    }

    @Test
    void waitsForEventsAndWritesOnlyTheResult() {
        CLBuffer<Integer> input = buffer(IntStream.range(0, 5000).toArray());
        CLBuffer<Integer> onDevice = buffer(new int[] {9, 9});
        Pointer<Integer> onHost = Pointer.pointerToInts(9, 9);
        CLEvent.waitFor(beforeInputArrives(input, written -> SUM.reduce(QUEUE, input, 5000, onHost, 2, written)));
        CLEvent done = beforeInputArrives(input, written -> SUM.reduce(QUEUE, input, 5000, onDevice, 2, written));
        assertArrayEquals(new double[] {12_497_500, 9}, read(onDevice, done));
        assertArrayEquals(new int[] {12_497_500, 9}, onHost.getInts());
    }

    @Test
    void threadsShareAReductor() {
        IntStream.range(1, 60).parallel().forEach(n -> {
            CLBuffer<Integer> input =
                    buffer(IntStream.generate(() -> n).limit(100L * n).toArray());
            assertEquals(100 * n * n, SUM.reduce(QUEUE, input, (CLEvent[]) null).get());
        });
    }

    @Test
    void refusesWhatWouldOverrun() {
        CLBuffer<Integer> three = buffer(new int[3]);
        assertRefused("holds 3 elements, and needs 4", () -> SUM.reduce(QUEUE, three, 4, 2));
        assertRefused("-1 values", () -> SUM.reduce(QUEUE, three, -1, 2));
        assertRefused("have 8 bytes, and int has 4", () -> SUM.reduce(QUEUE, OnDevice.<Integer>buffer(new long[2])));
        assertRefused("not 5", () -> ReductionUtils.createReductor(CONTEXT, Operation.Add, OpenCLType.Int, 5));
    }
}
