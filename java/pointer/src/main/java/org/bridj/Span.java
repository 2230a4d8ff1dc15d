package org.bridj;

import java.nio.ByteOrder;

/** A place in a block, with the bounds and the byte order that apply from there. It checks every access. */
final class Span {
    final Block block;

    /** The place, from the start of the block. */
    private final long origin;

    /** The valid bytes, relative to the place: from {@code low}, which is 0 or less, up to {@code high}. */
    private final long low;

    private final long high;

    /** Whether the program is told the bounds. If not, they are those of the block. */
    final boolean isSized;

    final boolean swapped;

    private Span(Block block, long origin, long low, long high, boolean isSized, boolean swapped) {
        this.block = block;
        this.origin = origin;
        this.low = low;
        this.high = high;
        this.isSized = isSized;
        this.swapped = swapped;
    }

    static Span of(Block block) {
        boolean sized = block.size != Backing.UNBOUNDED;
        return new Span(block, 0, sized ? 0 : -Backing.UNBOUNDED / 2, block.size, sized, false);
    }

    long address() {
        return block.address + origin;
    }

    /** The valid bytes from here on, or -1 if the program does not know. */
    long validBytes() {
        return isSized ? high : -1;
    }

    /** The bytes from here on that an access may touch, or {@link Backing#UNBOUNDED}. */
    long reach() {
        return isSized || block.size != Backing.UNBOUNDED ? high : Backing.UNBOUNDED;
    }

    ByteOrder order() {
        boolean little = (ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN) != swapped;
        return little ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    }

    Span order(ByteOrder order) {
        return new Span(block, origin, low, high, isSized, !order.equals(ByteOrder.nativeOrder()));
    }

    Span offset(long bytes) {
        return new Span(block, locate(bytes, 0), low - bytes, high - bytes, isSized, swapped);
    }

    Span limit(long bytes) {
        locateRange(0, bytes);
        return new Span(block, origin, reach() == Backing.UNBOUNDED ? 0 : low, bytes, true, swapped);
    }

    Span unsized() {
        Span whole = of(block).offset(origin);
        return new Span(block, origin, whole.low, whole.high, false, swapped);
    }

    /** The bytes in so many elements. A product that wrapped around could pass for a valid offset. */
    static long bytes(long count, long elementSize) {
        // In a loop over an int, the compiler drops this test and can then unroll.
        if (count == (int) count && elementSize == (int) elementSize) {
            return count * elementSize;
        }
        try {
            return Math.multiplyExact(count, elementSize);
        } catch (ArithmeticException e) {
            throw new IndexOutOfBoundsException(count + " elements of " + elementSize + " bytes exceed any memory");
        }
    }

    /** How many whole elements are valid from here on, for a caller that makes an array or a buffer of them. */
    int count(long elementSize) {
        long count = size() / elementSize;
        if (count > Integer.MAX_VALUE) {
            throw new IndexOutOfBoundsException(count + " elements are more than the " + Integer.MAX_VALUE
                    + " that an array, a list or a buffer holds: take a part at a time");
        }
        return (int) count;
    }

    /** The valid bytes from here on, for a caller that needs to know. */
    long size() {
        if (!isSized) {
            throw new IndexOutOfBoundsException("The size of the memory at 0x" + Long.toHexString(address())
                    + " is unknown: give a length, or state it with validBytes or validElements");
        }
        return high;
    }

    /** Checks a range, and returns its offset in the block. */
    long locateRange(long at, long length) {
        if (length < 0 || length > Backing.UNBOUNDED) {
            throw outOfBounds(at, length);
        }
        return locate(at, length);
    }

    /** The same for a length that is known to be sound. */
    long locate(long at, long length) {
        if (at < low || at > high - length) {
            throw outOfBounds(at, length);
        }
        return origin + at;
    }

    long locateElement(long index, int size) {
        return locate(bytes(index, size), size);
    }

    IndexOutOfBoundsException outOfBounds(long at, long length) {
        return new IndexOutOfBoundsException("Cannot access " + length + " bytes at offset " + at + " from 0x"
                + Long.toHexString(address()) + ": the valid offsets are " + low + " up to " + high);
    }
}
