package org.bridj;

import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import org.ferrocl.Host;
import org.ferrocl.NativeMemory;

/** Operations on ranges of raw bytes, whatever their type and order. */
final class Bytes {
    /** What the searches return for no match. Other negative offsets can be valid. */
    static final long NOT_FOUND = Long.MIN_VALUE;

    private Bytes() {}

    /** The ranges may overlap. */
    static void copy(Span from, long fromAt, Span to, long toAt, long length) {
        long source = from.locateRange(fromAt, length);
        long target = to.locateRange(toAt, length);
        try (Lease read = from.block.lease();
                Lease written = to.block.lease()) {
            NativeMemory.copy(read.backing.address + source, writable(written).address + target, length);
        }
    }

    static void fill(Span span, long at, long length, byte value) {
        long offset = span.locateRange(at, length);
        try (Lease lease = span.block.lease()) {
            NativeMemory.fill(writable(lease).address + offset, length, value);
        }
    }

    /** As C's {@code memcmp}: the difference of the first unequal bytes, taken as unsigned. */
    static int compare(Span a, long aAt, Span b, long bAt, long length) {
        a.locateRange(aAt, length);
        b.locateRange(bAt, length);
        long i = 0;
        if (a.order().equals(b.order())) {
            while (length - i >= Long.BYTES && a.getLong(aAt + i) == b.getLong(bAt + i)) {
                i += Long.BYTES;
            }
        }
        for (; i < length; i++) {
            int difference = Byte.toUnsignedInt(a.getByte(aAt + i)) - Byte.toUnsignedInt(b.getByte(bAt + i));
            if (difference != 0) {
                return difference;
            }
        }
        return 0;
    }

    static long find(Span span, long at, long length, byte value) {
        span.locateRange(at, length);
        for (long i = at; i < at + length; i++) {
            if (span.getByte(i) == value) {
                return i;
            }
        }
        return NOT_FOUND;
    }

    /** The offset of the first or the last occurrence of all the needle's bytes. */
    static long find(Span span, Span needle, boolean last) {
        long length = needle.size();
        long places = span.size() - length + 1;
        for (long i = 0; i < places; i++) {
            long at = last ? places - 1 - i : i;
            if (compare(span, at, needle, 0, length) == 0) {
                return at;
            }
        }
        return NOT_FOUND;
    }

    /** An NIO view, which keeps our memory from being freed for as long as it or a slice of it is reachable. */
    static ByteBuffer view(Span span, long at, long length) {
        long offset = span.locateRange(at, length);
        if (length > Integer.MAX_VALUE) {
            throw new IndexOutOfBoundsException(length + " bytes are more than the " + Integer.MAX_VALUE
                    + " (2 GiB - 1) that a direct buffer holds: take a part at a time");
        }
        span.block.share();
        try (Lease lease = span.block.lease()) {
            return lease.backing.wrap(offset, (int) length).order(span.order());
        }
    }

    static Host host(Span span, boolean written) {
        try (Lease lease = span.block.lease()) {
            return (written ? writable(lease) : lease.backing).host(span.locateRange(0, 0), span.reach());
        }
    }

    private static Backing writable(Lease lease) {
        if (lease.backing.readOnly) {
            throw new ReadOnlyBufferException();
        }
        return lease.backing;
    }
}
