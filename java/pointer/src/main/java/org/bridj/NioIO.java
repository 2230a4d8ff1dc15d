package org.bridj;

import java.nio.ByteBuffer;
import org.ferrocl.NativeMemory;

/** A primitive type that has an NIO buffer, through which its bulk moves go. They keep values, not bytes. */
abstract class NioIO<T> extends PointerIO<T> {
    /** Up to so many elements, a loop is faster than setting up a bulk move. */
    static final int FEW = 16;

    /** So many elements of any type fit one view. */
    private static final int STEP = NativeMemory.LONGEST_VIEW / Long.BYTES;

    NioIO(Class<T> type, int size) {
        super(type, size);
    }

    /** Moves values between all of {@code bytes} and an array or a buffer of this type, from its index {@code from}. */
    abstract void move(ByteBuffer bytes, Object elements, int from, boolean toMemory);

    /** The same for any range of memory. The caller has checked the range of elements. */
    final void move(Span span, long at, Object elements, int from, int length, boolean toMemory) {
        int size = (int) getTargetSize();
        long offset = span.locateRange(at, (long) length * size);
        try (Lease lease = span.block.lease()) {
            long address = (toMemory ? lease.writable() : lease.backing).address + offset;
            for (long done = 0; done < length; done += STEP) {
                ByteBuffer bytes = NativeMemory.view(address + done * size, (int) Math.min(length - done, STEP) * size);
                move(bytes.order(span.order()), elements, from + (int) done, toMemory);
            }
        }
    }

    static void checkRange(int length, long from, long count) {
        if (from < 0 || count < 0 || from > length - count) {
            throw new IndexOutOfBoundsException(
                    "Cannot take " + count + " elements from index " + from + " of an array or buffer of " + length);
        }
    }
}
