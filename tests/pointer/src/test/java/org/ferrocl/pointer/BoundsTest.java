package org.ferrocl.pointer;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.IntBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.Arrays;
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

    /** Each kind of memory has accessors of its own. */
    @ParameterizedTest
    @ValueSource(strings = {"small", "large", "address"})
    void anUnalignedViewEndsWhereItsBoundsDo(String kind) {
        Pointer<Byte> owned = Pointer.allocateBytes(kind.equals("large") ? GIB + 1 : 64);
        Pointer<Byte> all =
                kind.equals("address") ? Pointer.pointerToAddress(owned.getPeer(), 64, owned.getIO(), null) : owned;
        Pointer<Integer> view = all.offset(7).validBytes(11).as(Integer.class).order(BIG_ENDIAN);
        view.set(-1, 1);
        view.set(1, 2);
        assertArrayEquals(new int[] {1, 2}, new int[] {owned.getByteAtOffset(6), owned.getByteAtOffset(14)});
        assertEquals(List.of(0, 2), view.asList());
        assertEquals(0, view.getIntAtOffset(-7));
        assertEquals(2 << 24, view.getIntAtOffset(7));
        assertRefused(
                () -> view.get(-2),
                () -> view.get(2),
                () -> view.get(1L << 32),
                () -> view.setIntAtIndex(1 << 30, 0),
                () -> view.getIntAtOffset(-8),
                () -> view.setIntAtOffset(8, 0),
                () -> view.getIntAtOffset(Integer.MAX_VALUE),
                () -> view.getIntAtOffset(Integer.MIN_VALUE));
        all.release();
        assertThrows(IllegalStateException.class, view::get);
        owned.release();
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
    void aStringOfUnknownExtentIsReadFromAnyOffset() {
        Pointer<Byte> text = Pointer.pointerToCString("abc");
        assertEquals("bc", Pointer.pointerToAddress(text.getPeer()).getCStringAtOffset(1));
        text.release();
    }

    /** Short arrays move by a loop, and longer ones at once. */
    @ParameterizedTest
    @ValueSource(ints = {3, 100})
    void partOfAnArrayMovesToAnOffsetAndBack(int length) {
        long[] longs = new Random(length).longs(length + 1).toArray();
        char[] chars = new char[length + 1];
        boolean[] booleans = new boolean[length + 1];
        for (int i = 0; i <= length; i++) {
            chars[i] = (char) longs[i];
            booleans[i] = longs[i] < 0;
        }
        Pointer<?> memory = Pointer.allocateBytes(1 + 8 * length).order(BIG_ENDIAN);
        assertArrayEquals(
                Arrays.copyOfRange(longs, 1, length + 1),
                memory.setSizeTsAtOffset(1, longs, 1, length).getSizeTsAtOffset(1, length));
        assertEquals(longs[length], memory.getLongAtOffset(8 * length - 7));
        assertArrayEquals(
                Arrays.copyOfRange(chars, 1, length + 1),
                memory.setCharsAtOffset(1, chars, 1, length).getCharsAtOffset(1, length));
        assertArrayEquals(
                Arrays.copyOfRange(booleans, 1, length + 1),
                memory.setBooleansAtOffset(1, booleans, 1, length).getBooleansAtOffset(1, length));
        assertTrue(memory.setByte((byte) 2).getBooleans(length)[0]);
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
