package org.ferrocl.pointer;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.IntBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.bridj.Pointer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BoundsTest {
    private static final long GIB = 1L << 30;

    private final Pointer<Integer> ints = Pointer.pointerToInts(1, 2, 3, 4);

    @ParameterizedTest
    @ValueSource(longs = {Long.MIN_VALUE, -(1L << 62), -1, 17, 1L << 32, 1L << 61, 1L << 62, Long.MAX_VALUE})
    void noIndexOffsetOrLengthWrapsAround(long bad) {
        assertRefused(
                () -> ints.get(bad),
                () -> ints.set(bad, 0),
                () -> ints.getLongAtIndex(bad),
                () -> ints.setByteAtOffset(bad, (byte) 0),
                () -> ints.next(bad),
                () -> ints.offset(bad),
                () -> ints.getIntBuffer(bad),
                () -> ints.getByteBufferAtOffset(bad, 1),
                () -> ints.copyTo(ints, bad),
                () -> ints.copyBytesAtOffsetTo(0, ints, bad, 1),
                () -> ints.copyBytesAtOffsetTo(bad, ints, 0, bad),
                () -> ints.clearBytes(bad),
                () -> ints.compareBytes(ints, bad),
                () -> ints.findByte(0, (byte) 9, bad),
                () -> ints.setIntsAtOffset(0, IntBuffer.allocate(4), bad, 1),
                () -> ints.withoutValidityInformation().getIntAtOffset(bad));
    }

    @Test
    void aRefusedBulkWriteChangesNothing() {
        assertRefused(
                () -> ints.setInts(new int[5]),
                () -> ints.setIntsAtOffset(0, new int[2], 1, 2),
                () -> ints.setChars(new char[9]),
                () -> ints.setSizeTs(new long[3]),
                () -> ints.setArray(new Integer[] {0, 0, 0, 0, 0}),
                () -> ints.setPointers(new Pointer<?>[3]),
                () -> ints.setCString("sixteen letters!"));
    }

    private void assertRefused(Executable... calls) {
        assertAll(Stream.of(calls).map(call -> () -> assertThrows(IndexOutOfBoundsException.class, call)));
        assertArrayEquals(new int[] {1, 2, 3, 4}, ints.getInts());
    }

    @Test
    void theErrorGivesTheAccessAndTheBounds() {
        String message = assertThrows(
                        IndexOutOfBoundsException.class, () -> ints.next().get(3))
                .getMessage();
        assertTrue(message.matches("Cannot access 4 bytes at offset 12 .* -4 up to 12"), message);
    }

    @Test
    void aStoredPointerKeepsItsBounds() {
        Pointer<Integer> read = Pointer.pointerToPointer(ints.next()).get();
        assertEquals(1, read.get(-1));
        assertRefused(() -> read.set(3, 0));
    }

    @Test
    void aStringWithoutTerminatorEndsWithItsMemory() {
        assertEquals("ab", Pointer.pointerToCString("abc").validBytes(2).getCString());
    }

    @Test
    void aReadOnlyBufferIsNotWritten() {
        Pointer<Byte> bytes = Pointer.pointerToBytes(ints.getByteBuffer().asReadOnlyBuffer());
        assertAll(Stream.<Executable>of(
                        () -> bytes.setInt(0),
                        () -> bytes.setBytes(new byte[4]),
                        bytes::clearValidBytes,
                        () -> ints.copyTo(bytes),
                        () -> bytes.getByteBuffer().put((byte) 0),
                        () -> bytes.host(true))
                .map(call -> () -> assertThrows(ReadOnlyBufferException.class, call)));
        assertEquals(0, bytes.compareBytes(Pointer.pointerToInts(1, 2, 3, 4), 16));
    }

    @Test
    void anAbsurdAllocationIsRefused() {
        assertThrows(OutOfMemoryError.class, () -> Pointer.allocateBytes(Long.MAX_VALUE));
        assertThrows(OutOfMemoryError.class, () -> Pointer.allocateBytes(1L << 61));
        assertThrows(IndexOutOfBoundsException.class, () -> Pointer.allocateLongs((1L << 61) + 1));
    }

    /** Only the pages that it touches take memory. */
    @Test
    void memoryGoesBeyondTwoGibibytes() {
        Pointer<Byte> owned = Pointer.allocateBytes(2 * GIB + 4096);
        long[] values = new Random(1).longs(16).toArray();
        for (Pointer<?> big : List.of(
                owned, Pointer.pointerToAddress(owned.getPeer() + 2 * GIB).offset(-2 * GIB))) {
            for (long edge : new long[] {GIB, 2 * GIB}) {
                for (long at = edge - 9; at <= edge; at++) {
                    assertEquals(
                            values[0] + at,
                            big.setLongAtOffset(at, values[0] + at).getLongAtOffset(at));
                    big.order(BIG_ENDIAN).setLongsAtOffset(at - 64, values);
                    assertArrayEquals(values, owned.order(BIG_ENDIAN).getLongsAtOffset(at - 64, values.length));
                    assertEquals(
                            values[8],
                            big.getByteBufferAtOffset(at, 8).order(BIG_ENDIAN).getLong());
                }
            }
        }
        assertEquals(
                7,
                owned.setByteAtIndex(2 * GIB + 4095, (byte) 7)
                        .get(2 * GIB + 4095)
                        .intValue());
        assertRefused(() -> owned.get(2 * GIB + 4096), owned::getBytes, owned::getFloatBuffer, owned::asList);
        owned.release();
    }
}
