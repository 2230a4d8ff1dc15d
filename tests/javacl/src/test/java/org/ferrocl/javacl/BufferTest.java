package org.ferrocl.javacl;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLException;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLUserEvent;
import com.nativelibs4java.util.NIOUtils;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.bridj.Pointer;
import org.bridj.StructObject;
import org.bridj.ann.Field;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("pointers")
class BufferTest extends OnDevice {
    private final CLBuffer<Integer> buffer = counting(16);

    @Test
    void aRangeIsReadIntoMemoryOfItsOwnLength() {
        assertArrayEquals(new int[] {4, 5}, buffer.read(queue, 4, 2).getInts());
        assertArrayEquals(new int[] {14, 15}, buffer.read(queue, 14, -1).getInts());
        assertRefused(IndexOutOfBoundsException.class, () -> buffer.read(queue, 15, 2), "offset 15", "16");
    }

    @Test
    void hostMemoryThatIsTooShortIsRefused() {
        Pointer<Integer> all = Pointer.allocateInts(16);
        Pointer<Integer> four = all.validElements(4);
        IntBuffer direct = NIOUtils.directInts(4, null);
        for (boolean blocking : new boolean[] {true, false}) {
            assertRefused(CLException.class, () -> buffer.read(queue, 0, 5, four, blocking), "20", "16");
            assertRefused(CLException.class, () -> buffer.write(queue, 0, 5, four, blocking), "20", "16");
            assertRefused(CLException.class, () -> buffer.writeBytes(queue, 0, 17, four, blocking), "17", "16");
            for (IntBuffer nio : List.of(
                    direct, IntBuffer.allocate(4), ByteBuffer.allocate(16).asIntBuffer())) {
                assertRefused(CLException.class, () -> buffer.read(queue, 0, 5, nio, blocking), "20", "16");
                assertRefused(CLException.class, () -> buffer.write(queue, 0, 5, nio, blocking), "20", "16");
            }
        }
        assertArrayEquals(range(0, 16), ints(buffer));
        assertArrayEquals(new int[16], all.getInts());
    }

    @ParameterizedTest
    @CsvSource({"-1, 2", "14, 4", "17, 1", "4611686018427387904, 1", "0, 4611686018427387905", "-9223372036854775808, 1"
    })
    void aRangeOutsideTheBufferIsRefused(long offset, long length) {
        Pointer<Integer> host = Pointer.allocateInts(32);
        CLBuffer<Integer> other = counting(16);
        assertThrows(CLException.InvalidValue.class, () -> buffer.read(queue, offset, length, host, true));
        assertThrows(CLException.InvalidValue.class, () -> buffer.write(queue, offset, length, host, true));
        assertThrows(CLException.InvalidValue.class, () -> buffer.fillBuffer(queue, host, 1, offset, length));
        assertThrows(CLException.InvalidValue.class, () -> other.copyElementsTo(queue, buffer, 0, offset, length));
        assertThrows(CLException.InvalidValue.class, () -> buffer.createSubBuffer(USAGE, offset, length));
        assertThrows(IndexOutOfBoundsException.class, () -> other.copyTo(queue, 0, length, buffer, offset));
        assertThrows(IndexOutOfBoundsException.class, () -> buffer.map(queue, CLMem.MapFlags.Read, offset, length));
        assertArrayEquals(range(0, 16), ints(buffer));
    }

    static Stream<IntBuffer> kindsOfBuffer() {
        return Stream.of(
                NIOUtils.directInts(16, null),
                IntBuffer.allocate(16),
                IntBuffer.allocate(20).slice(3, 16),
                ByteBuffer.allocate(64).asIntBuffer());
    }

    @ParameterizedTest
    @MethodSource("kindsOfBuffer")
    void aBufferMovesWholeWhateverItsPosition(IntBuffer host) {
        for (int round = 1; round <= 2; round++) {
            int[] values = range(100 * round, 100 * round + 16);
            buffer.write(queue, host.clear().put(values), false).waitFor();
            assertArrayEquals(values, ints(buffer));
            counting(16).read(queue, host.position(5).limit(9), false).waitFor();
            assertArrayEquals(range(0, 16), (int[]) NIOUtils.getArray(host));
            assertEquals(5, host.position());
        }
    }

    @ParameterizedTest
    @MethodSource("kindsOfBuffer")
    void aReadOnlyBufferIsOnlyASource(IntBuffer host) {
        IntBuffer readOnly = host.put(range(50, 66)).asReadOnlyBuffer();
        assertRefused(CLException.class, () -> buffer.read(queue, readOnly, true), "read-only");
        buffer.write(queue, readOnly, true);
        assertArrayEquals(range(50, 66), ints(buffer));
    }

    @Test
    void aWriteFromTheHeapIsDoneWithItOnReturn() {
        int[] values = range(50, 66);
        CLUserEvent gate = context.createUserEvent();
        buffer.write(queue, IntBuffer.wrap(values), false, gate);
        Arrays.fill(values, -1);
        gate.setComplete();
        assertArrayEquals(range(50, 66), ints(buffer));
    }

    @Test
    void largeArraysGoThereAndBack() {
        long[] values = new Random(1).longs(3 << 20).toArray();
        long[] back = new long[values.length];
        CLBuffer<Long> large = context.createLongBuffer(USAGE, values.length);
        large.write(queue, LongBuffer.wrap(values), true);
        large.read(queue, LongBuffer.wrap(back), true);
        assertArrayEquals(values, back);
    }

    @Test
    void theOtherByteOrderIsRefusedExceptForBytes() {
        ByteOrder other = ByteOrder.BIG_ENDIAN;
        Pointer<Integer> pointer = Pointer.allocateInts(16).order(other);
        IntBuffer nio = NIOUtils.directInts(16, other);
        assertRefused(IllegalArgumentException.class, () -> buffer.write(queue, pointer, true), "byte order");
        assertRefused(IllegalArgumentException.class, () -> buffer.write(queue, nio, true), "byte order");
        assertRefused(IllegalArgumentException.class, () -> buffer.read(queue, pointer, true), "byte order");
        assertRefused(IllegalArgumentException.class, () -> buffer.fillBuffer(queue, pointer), "byte order");
        assertRefused(IllegalArgumentException.class, () -> context.createIntBuffer(USAGE, nio, true), "byte order");
        assertArrayEquals(range(0, 16), ints(buffer));

        buffer.writeBytes(queue, 0, 4, pointer.setInt(1), true);
        buffer.write(queue, 1, 1, ByteBuffer.allocateDirect(4).putInt(0, 2), true);
        assertArrayEquals(new int[] {1 << 24, 2 << 24}, buffer.read(queue, 0, 2).getInts());
        assertRefused(IllegalArgumentException.class, () -> buffer.write(queue, pointer, true), "byte order");
    }

    @Test
    void aSizeAboveTheLimitNamesTheLimit() {
        String limit = Long.toString(context.getMaxMemAllocSize());
        assertRefused(
                OutOfMemoryError.class,
                () -> context.createFloatBuffer(USAGE, (1L << 40) + 4),
                "4398046511120",
                limit,
                "64 bytes are live");
        assertRefused(OutOfMemoryError.class, () -> context.createFloatBuffer(USAGE, (1L << 62) + 4), limit);
        assertEquals(64, buffer.getByteCount());
    }

    @Test
    void offsetsReachPastTwoGiB() {
        long count = (1L << 29) + 1024;
        assumeTrue(context.getMaxMemAllocSize() >= 4 * count, "the device takes no such buffer");
        CLBuffer<Integer> huge = context.createIntBuffer(USAGE, count);
        buffer.copyTo(queue, 0, 16, huge, count - 1024);
        huge.write(queue, count - 2, 2, Pointer.pointerToInts(7, 8), true);
        assertArrayEquals(range(0, 16), ints(huge.createSubBuffer(USAGE, count - 1024, 16)));
        Pointer<Integer> window = huge.map(queue, CLMem.MapFlags.Read, count - 2, 2);
        assertArrayEquals(new int[] {7, 8}, window.getInts());
        huge.unmap(queue, window).waitFor();
        huge.release();
    }

    @Test
    void aPatternLongerThanItsPointerIsRefused() {
        Pointer<Integer> pattern = Pointer.pointerToInts(7, 8);
        assertRefused(IllegalArgumentException.class, () -> buffer.fillBuffer(queue, pattern, 4, 0, 16), "1 to 2");
        buffer.fillBuffer(queue, pattern, 2, 2, 4);
        assertArrayEquals(new int[] {1, 7, 8, 7, 8, 6}, buffer.read(queue, 1, 6).getInts());
    }

    public static class Particle extends StructObject {
        @Field(0)
        public int id() {
            return io.getIntField(this, 0);
        }

        @Field(1)
        public double mass() {
            return io.getDoubleField(this, 1);
        }
    }

    @Test
    void structsHaveTheLayoutOfTheKernel() {
        assumeTrue(context.isDoubleSupported());
        CLBuffer<Particle> particles = context.createBuffer(USAGE, Particle.class, 3);
        context.createProgram("""
                        #pragma OPENCL EXTENSION cl_khr_fp64 : enable
                        typedef struct { int id; double mass; } Particle;
                        kernel void fill(global Particle* p) { int i = get_global_id(0); p[i].id = i; p[i].mass = i / 4.0; }
                        """).createKernel("fill", particles).enqueueNDRange(queue, new int[] {3});
        Particle last = particles.read(queue).get(2);
        assertEquals(List.of(16, 2, 0.5), List.of(particles.getElementSize(), last.id(), last.mass()));
    }
}
