package org.ferrocl.jocl;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLException.CLInvalidValueException;
import com.jogamp.opencl.CLUserEvent;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Ranges of a buffer, to and from arrays and NIO buffers of every kind. */
class ArrayTransfersTest extends OnDevice {
    private static final byte[] DATA = noise(64, 1);

    /** Moves bytes 8 to 24 into an array of 24 bytes, and from there to offset 32. */
    private <A> void roundTrip(
            A array,
            BiConsumer<CLBuffer<?>, A> read,
            BiConsumer<CLBuffer<?>, A> write,
            Function<ByteBuffer, Object> first) {
        CLBuffer<?> buffer = onDevice(DATA);
        read.accept(buffer, array);
        assertEquals(first.apply(direct(DATA).position(8)), Array.get(array, 0));
        assertEquals(0, Array.getDouble(array, Array.getLength(array) - 1));
        write.accept(buffer, array);
        byte[] expected = DATA.clone();
        System.arraycopy(DATA, 8, expected, 32, 16);
        assertArrayEquals(expected, contentsOf(buffer));
    }

    @Test
    void arraysOfEveryType() {
        roundTrip(
                new byte[24],
                (b, a) -> queue.putReadBuffer(b, 8, 16, a),
                (b, a) -> queue.putWriteBuffer(b, 32, 16, a),
                ByteBuffer::get);
        roundTrip(
                new short[12],
                (b, a) -> queue.putReadBuffer(b, 8, 16, a),
                (b, a) -> queue.putWriteBuffer(b, 32, 16, a),
                ByteBuffer::getShort);
        roundTrip(
                new char[12],
                (b, a) -> queue.putReadBuffer(b, 8, 16, a),
                (b, a) -> queue.putWriteBuffer(b, 32, 16, a),
                ByteBuffer::getChar);
        roundTrip(
                new int[6],
                (b, a) -> queue.putReadBuffer(b, 8, 16, a),
                (b, a) -> queue.putWriteBuffer(b, 32, 16, a),
                ByteBuffer::getInt);
        roundTrip(
                new long[3],
                (b, a) -> queue.putReadBuffer(b, 8, 16, a),
                (b, a) -> queue.putWriteBuffer(b, 32, 16, a),
                ByteBuffer::getLong);
        roundTrip(
                new float[6],
                (b, a) -> queue.putReadBuffer(b, 8, 16, a),
                (b, a) -> queue.putWriteBuffer(b, 32, 16, a),
                ByteBuffer::getFloat);
        roundTrip(
                new double[3],
                (b, a) -> queue.putReadBuffer(b, 8, 16, a),
                (b, a) -> queue.putWriteBuffer(b, 32, 16, a),
                ByteBuffer::getDouble);
    }

    @Test
    void everyKindOfNioBufferStartsAtItsPosition() {
        List<Supplier<IntBuffer>> kinds = List.of(
                () -> IntBuffer.allocate(6),
                () -> IntBuffer.wrap(new int[9], 3, 6).slice(),
                () -> ByteBuffer.allocate(24).asIntBuffer(),
                () -> direct(24).asIntBuffer(),
                () -> direct(36).asIntBuffer().slice(3, 6));
        for (Supplier<IntBuffer> kind : kinds) {
            CLBuffer<?> buffer = context.createBuffer(16);
            IntBuffer source = kind.get().put(new int[] {1, 2, 3, 4, 5, 6}).position(2);
            IntBuffer target = kind.get().put(new int[] {9, 9, 9, 9, 9, 9}).position(1);
            queue.putWriteBuffer(buffer, 4, 12, source.asReadOnlyBuffer(), false)
                    .putReadBuffer(buffer, 8, 8, target, true);
            assertEquals(1, target.position());
            assertEquals(IntBuffer.wrap(new int[] {9, 4, 5, 9, 9, 9}), target.rewind());
        }
    }

    @Test
    void aLargeArrayOfAnOddSizeArrivesWhole() {
        byte[] data = noise((9 << 20) + 13, 2);
        byte[] back = new byte[data.length];
        CLBuffer<?> buffer = context.createBuffer(data.length + 5);
        queue.putWriteBuffer(buffer, 5, data.length, data).putReadBuffer(buffer, 5, back.length, back);
        assertArrayEquals(data, back);
    }

    @Test
    void aHeapBufferIsFreeOnceTheWriteIsEnqueued() {
        CLBuffer<?> buffer = onDevice(new byte[64]);
        CLUserEvent gate = CLUserEvent.create(context);
        byte[] source = DATA.clone();
        queue.putWriteBuffer(buffer, 0, 64, ByteBuffer.wrap(source), false, new CLEventList(gate), null);
        Arrays.fill(source, (byte) 0);
        gate.setComplete();
        assertArrayEquals(DATA, contentsOf(buffer));
    }

    @Test
    void aRangeOutsideEitherSideIsRefused() {
        CLBuffer<?> buffer = onDevice(DATA);
        Class<CLInvalidValueException> invalid = CLInvalidValueException.class;
        assertRefused(invalid, () -> queue.putWriteBuffer(buffer, 0, 44, new float[10]), "44", "40");
        assertRefused(invalid, () -> queue.putWriteBuffer(buffer, 60, 8, new byte[8]), "60", "64");
        assertRefused(invalid, () -> queue.putWriteBuffer(buffer, -1, 8, new byte[8]), "-1");
        assertRefused(invalid, () -> queue.putWriteBuffer(buffer, 0, -8, direct(8), true), "-8");
        assertRefused(
                invalid, () -> queue.putWriteBuffer(buffer, 0, 16, direct(64).limit(12), true), "limit 12");
        assertRefused(
                invalid,
                () -> queue.putReadBuffer(buffer, 0, 8, ByteBuffer.allocate(8).asReadOnlyBuffer(), true),
                "read-only");
        assertArrayEquals(DATA, contentsOf(buffer));
    }
}
