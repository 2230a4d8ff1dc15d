package org.ferrocl.javacl.util;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLBuildException;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLProgram;
import com.nativelibs4java.opencl.util.Fun1;
import com.nativelibs4java.opencl.util.Fun2;
import com.nativelibs4java.opencl.util.ParallelMath;
import com.nativelibs4java.opencl.util.Primitive;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ParallelMathTest extends OnDevice {
    private final ParallelMath math = new ParallelMath(QUEUE);

    /** Builds all the functions of a type as one program, which takes a fraction of the time of one for each. */
    private static final class Together extends ParallelMath {
        private final StringBuilder source = new StringBuilder();

        Together() {
            super(QUEUE);
        }

        String add(Fun1 function, Primitive type) {
            return createVectFun1Source(function, type, source);
        }

        String add(Fun2 function, Primitive type) {
            return createVectFun2Source(function, type, type, type, source, false);
        }

        CLProgram build() {
            return CONTEXT.createProgram(source.toString()).build();
        }
    }

    @Test
    void eachFunctionOfOneFloatAgreesWithJava() {
        List<Fun1> functions = Stream.of(Fun1.values())
                .filter(function -> function != Fun1.complement)
                .toList();
        Together all = new Together();
        List<String> names = functions.stream()
                .map(function -> all.add(function, Primitive.Float))
                .toList();
        CLProgram program = all.build();
        double[] x = {-0.75, 0, 0.25, 1.25};
        for (int i = 0; i < functions.size(); i++) {
            Fun1 function = functions.get(i);
            double[] actual =
                    run(program.createKernel(names.get(i)), buffer(false, new double[4]), 4, buffer(false, x));
            assertArrayEquals(
                    DoubleStream.of(x).map(value -> inJava(function, value)).toArray(), actual, 1e-5, names.get(i));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"Int", "Float"})
    void eachFunctionOfTwoAgreesWithJava(Primitive type) {
        boolean floating = type == Primitive.Float;
        Set<Fun2> unfit =
                floating ? Set.of(Fun2.rshift, Fun2.lshift, Fun2.xor, Fun2.bitOr, Fun2.bitAnd) : Set.of(Fun2.atan2);
        List<Fun2> functions = Stream.of(Fun2.values())
                .filter(function -> !unfit.contains(function))
                .toList();
        Together all = new Together();
        List<String> names =
                functions.stream().map(function -> all.add(function, type)).toList();
        CLProgram program = all.build();
        int[] x = {7, -9, 2, 0};
        int[] y = {2, 4, 5, 3};
        Function<int[], CLBuffer<?>> upload = values ->
                floating ? buffer(false, IntStream.of(values).asDoubleStream().toArray()) : buffer(values);
        for (int i = 0; i < functions.size(); i++) {
            Fun2 function = functions.get(i);
            double[] expected = IntStream.range(0, 4)
                    .mapToDouble(k -> floating ? inJava(function, x[k], y[k]) : (int) inJava(function, x[k], y[k]))
                    .toArray();
            double[] actual = run(
                    program.createKernel(names.get(i)), upload.apply(new int[4]), 4, upload.apply(x), upload.apply(y));
            assertArrayEquals(expected, actual, 1e-5, names.get(i));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"not", "complement", "abs"})
    void vectorsOfBytesGiveWhatScalarsWould(Fun1 function) {
        double[] actual = run(
                math.getKernel(function, Primitive.Byte2), buffer(new byte[4]), 2, buffer(new byte[] {0, -3, 5, 0}));
        assertArrayEquals(
                DoubleStream.of(0, -3, 5, 0)
                        .map(value -> inJava(function, value))
                        .toArray(),
                actual);
    }

    @Test
    void aScalarOfAnotherTypeGoesIntoEachComponent() {
        assumeTrue(CONTEXT.isDoubleSupported());
        CLKernel kernel = math.getKernel(Fun2.divide, Primitive.Int2, Primitive.Short, Primitive.Double2, true);
        double[] actual = run(kernel, buffer(true, 9, 9, 9, 9), 1, buffer(new int[] {1, 6, 0, 0}), (short) 4);
        assertArrayEquals(new double[] {0.25, 1.5, 9, 9}, actual);
        assertSame(kernel, math.getKernel(Fun2.divide, Primitive.Int2, Primitive.Short, Primitive.Double2, true));
    }

    @Test
    void aFunctionThatATypeLacksFailsToBuild() {
        assertThrows(CLBuildException.class, () -> math.getKernel(Fun2.xor, Primitive.Float, false));
    }

    private static double[] run(CLKernel kernel, CLBuffer<?> out, long length, Object... inputs) {
        kernel.setArgs(Stream.concat(Stream.of(inputs), Stream.of(out, length)).toArray());
        return read(out, kernel.enqueueNDRange(QUEUE, new int[] {4}));
    }

    private static double inJava(Fun1 function, double x) {
        return switch (function) {
            case not -> x == 0 ? 1 : 0;
            case complement -> ~(int) x;
            case abs -> Math.abs(x);
            case log -> Math.log(x);
            case exp -> Math.exp(x);
            case sqrt -> Math.sqrt(x);
            case sin -> Math.sin(x);
            case cos -> Math.cos(x);
            case tan -> Math.tan(x);
            case atan -> Math.atan(x);
            case asin -> Math.asin(x);
            case acos -> Math.acos(x);
            case sinh -> Math.sinh(x);
            case cosh -> Math.cosh(x);
            case tanh -> Math.tanh(x);
            case asinh -> Math.log(x + Math.sqrt(x * x + 1));
            case acosh -> Math.log(x + Math.sqrt(x * x - 1));
            case atanh -> Math.log((1 + x) / (1 - x)) / 2;
        };
    }

    private static double inJava(Fun2 function, int x, int y) {
        return switch (function) {
            case min -> Math.min(x, y);
            case max -> Math.max(x, y);
            case atan2 -> Math.atan2(x, y);
            case dist -> Math.abs(x - y);
            case modulo -> x % y;
            case rshift -> x >> y;
            case lshift -> x << y;
            case xor -> x ^ y;
            case bitOr -> x | y;
            case bitAnd -> x & y;
            case add -> x + y;
            case substract -> x - y;
            case multiply -> x * y;
            case divide -> (double) x / y;
        };
    }
}
