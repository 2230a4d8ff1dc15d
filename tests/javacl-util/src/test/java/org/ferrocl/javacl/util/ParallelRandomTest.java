package org.ferrocl.javacl.util;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.nativelibs4java.opencl.util.ParallelRandom;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.bridj.Pointer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParallelRandomTest extends OnDevice {
    private static final int SIZE = 100;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void givesTheNumbersOfPlainXorshift(boolean preload) throws IOException {
        int[] states = new Random(42).ints(4 * SIZE).toArray();
        ParallelRandom numbers = new ParallelRandom(QUEUE, SIZE, 42);
        numbers.setPreload(preload);
        assertArrayEquals(advance(states), numbers.next().getInts());
        advance(states);
        numbers.doNext();
        Pointer<Integer> few = Pointer.allocateInts(3);
        numbers.next(few);
        assertArrayEquals(Arrays.copyOf(advance(states), 3), few.getInts());
        for (int batch = 0; batch < 3; batch++) {
            assertArrayEquals(
                    advance(states),
                    IntStream.generate(numbers::nextInt).limit(SIZE).toArray());
        }
    }

    @Test
    void theEventOfABatchIsTheProgramsToRelease() throws IOException {
        int[] states = new Random(42).ints(4 * SIZE).toArray();
        ParallelRandom numbers = new ParallelRandom(QUEUE, SIZE, 42);
        for (int batch = 0; batch < 20; batch++) {
            numbers.doNext().release();
            advance(states);
        }
        assertArrayEquals(advance(states), numbers.next().getInts());
    }

    @Test
    void otherTypesFillTheirRangesEvenly() throws IOException {
        ParallelRandom numbers = new ParallelRandom(QUEUE, 4096, 1);
        assertEven(() -> numbers.nextInt(10));
        assertEven(() -> numbers.nextInt(1024) * 10 / 1024);
        assertEven(() -> (int) Math.floor(10 * numbers.nextFloat()));
        assertEven(() -> (int) Math.floor(10 * numbers.nextDouble()));
        assertEven(() -> (int) (numbers.nextLong() >>> 54) * 10 / 1024);
        assertThrows(IllegalArgumentException.class, () -> numbers.nextInt(0));
        assertRefused("not 0", () -> new ParallelRandom(QUEUE, 0, 1));
    }

    /** Within five standard deviations for each digit. */
    private static void assertEven(IntSupplier digits) {
        double[] counts = new double[10];
        IntStream.generate(digits).limit(20_000).forEach(digit -> counts[digit]++);
        assertArrayEquals(DoubleStream.generate(() -> 2000).limit(10).toArray(), counts, 212);
    }

    private static int[] advance(int[] states) {
        int[] numbers = new int[SIZE];
        for (int i = 0; i < SIZE; i++) {
            int t = states[4 * i] ^ (states[4 * i] << 11);
            int w = states[4 * i + 3];
            numbers[i] = w ^ (w >>> 19) ^ t ^ (t >>> 8);
            System.arraycopy(states, 4 * i + 1, states, 4 * i, 3);
            states[4 * i + 3] = numbers[i];
        }
        return numbers;
    }
}
