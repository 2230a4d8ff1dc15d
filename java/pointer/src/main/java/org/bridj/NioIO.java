package org.bridj;

import java.nio.Buffer;
import java.nio.ByteBuffer;

/** A primitive type that has an NIO buffer, through which its bulk moves go. They keep values, not bytes. */
abstract class NioIO<T> extends PointerIO<T> {
    /** Up to so many elements, a loop is faster than setting up a bulk move. */
    static final int FEW = 8;

    NioIO(Class<T> type, int size) {
        super(type, size);
    }

    abstract Buffer typed(ByteBuffer bytes);

    /** Moves what remains of one buffer of this type into another. */
    abstract void put(Buffer from, Buffer to);

    /** Moves elements between memory and what remains of a buffer, which the caller does not need afterwards. */
    final void move(Span span, long at, Buffer elements, boolean toMemory) {
        int size = (int) getTargetSize();
        int end = elements.limit();
        long offset = span.locateRange(at, (long) elements.remaining() * size);
        try (Lease lease = span.block.lease()) {
            while (elements.position() < end) {
                ByteBuffer window = lease.backing.window(offset).duplicate().order(span.order());
                window.position(Backing.indexOf(offset));
                Buffer memory = typed(window);
                int count = Math.min(memory.remaining(), end - elements.position());
                memory.limit(count);
                elements.limit(elements.position() + count);
                put(toMemory ? elements : memory, toMemory ? memory : elements);
                offset += (long) count * size;
            }
        }
    }

    /** Narrows a buffer to a range of its elements, whatever its position and limit were. */
    static <B extends Buffer> B select(B buffer, long from, long count) {
        checkRange(buffer.capacity(), from, count);
        buffer.limit((int) (from + count)).position((int) from);
        return buffer;
    }

    static void checkRange(int length, long from, long count) {
        if (from < 0 || count < 0 || from > length - count) {
            throw new IndexOutOfBoundsException(
                    "Cannot take " + count + " elements from index " + from + " of an array or buffer of " + length);
        }
    }
}
