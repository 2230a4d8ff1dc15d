package org.ferrocl.javacl.util;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.util.LinearAlgebraUtils;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinearAlgebraTest extends OnDevice {
    private static LinearAlgebraUtils algebra;

    @BeforeAll
    static void create() throws IOException {
        algebra = new LinearAlgebraUtils(QUEUE);
    }

    @ParameterizedTest
    @CsvSource({"false, 1, 1, 1", "false, 16, 32, 16", "false, 17, 33, 5", "false, 40, 3, 1", "true, 3, 50, 35"})
    void agreesWithJavaAndStaysInsideTheOutput(boolean doubles, int rows, int inner, int columns) {
        double[] a = matrix(rows * inner);
        double[] b = matrix(inner * columns);
        CLBuffer<Object> left = buffer(doubles, a);
        CLBuffer<Object> product = buffer(doubles, new double[rows * columns + 40]);
        CLEvent multiplied = beforeInputArrives(
                left,
                written -> algebra.multiply(left, rows, inner, buffer(doubles, b), inner, columns, product, written));
        assertArrayEquals(Arrays.copyOf(product(a, b, inner), rows * columns + 40), read(product, multiplied), 0);

        CLBuffer<Object> turned = buffer(doubles, new double[a.length + 40]);
        assertArrayEquals(
                Arrays.copyOf(transpose(a, rows), a.length + 40),
                read(turned, algebra.transpose(left, rows, inner, turned)));
    }

    @Test
    void anOutputMayBeAnInput() {
        double[] a = matrix(40 * 40);
        CLBuffer<Float> matrix = buffer(false, a);
        CLEvent squared = algebra.multiplyFloats(matrix, 40, 40, matrix, 40, 40, matrix);
        CLEvent turned = algebra.transposeFloats(matrix, 20, 80, matrix, squared);
        assertArrayEquals(transpose(product(a, a, 40), 20), read(matrix, turned), 0);
    }

    @Test
    void anEmptyInnerDimensionGivesZeros() {
        CLBuffer<Float> out = buffer(false, 9, 9);
        assertArrayEquals(new double[] {0, 9}, read(out, algebra.multiply(out, 1, 0, out, 0, 1, out)));
    }

    @Test
    void refusesShapesThatDoNotFit() {
        CLBuffer<Float> six = buffer(false, new double[6]);
        assertRefused("2 x 3 by one of 2 x 3", () -> algebra.multiply(six, 2, 3, six, 2, 3, six));
        assertRefused("the product holds 6 elements, and needs 9", () -> algebra.multiply(six, 3, 2, six, 2, 3, six));
        assertRefused("no matrix of -2 x -3", () -> algebra.transpose(six, -2, -3, six));
        assertRefused("no matrix", () -> algebra.multiplyFloats(six, 1L << 32, 1L << 32, six, 1L << 32, 0, six));
        CLBuffer<Integer> ints = buffer(new int[1]);
        assertThrows(UnsupportedOperationException.class, () -> algebra.transpose(ints, 1, 1, ints));
    }

    /** Small integers, whose sums are exact in any order. */
    private double[] matrix(int size) {
        return random.ints(size, -9, 10).asDoubleStream().toArray();
    }

    private static double[] product(double[] a, double[] b, int inner) {
        int columns = b.length / inner;
        return IntStream.range(0, a.length / inner * columns)
                .mapToDouble(i -> IntStream.range(0, inner)
                        .mapToDouble(k -> a[i / columns * inner + k] * b[k * columns + i % columns])
                        .sum())
                .toArray();
    }

    private static double[] transpose(double[] a, int rows) {
        return IntStream.range(0, a.length)
                .mapToDouble(i -> a[i % rows * (a.length / rows) + i / rows])
                .toArray();
    }
}
