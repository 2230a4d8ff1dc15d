package org.bridj;

import java.nio.ByteBuffer;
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
            NativeMemory.copy(read.backing.address + source, written.writable().address + target, length);
        }
    }

    /** NIO has no buffer for booleans. The caller has checked the range of the array. */
    static void move(Span span, long at, boolean[] values, int from, int length, boolean toMemory) {
        long offset = span.locateRange(at, length);
        try (Lease lease = span.block.lease()) {
            if (toMemory) {
                NativeMemory.putBooleans(lease.writable().address + offset, values, from, length);
            } else {
                NativeMemory.getBooleans(lease.backing.address + offset, values, from, length);
            }
        }
    }

    /** Nor has it one for {@code wchar_t}s. */
    static void move(Span span, long at, char[] values, int from, int length, boolean toMemory) {
        span.locateRange(at, (long) length * Platform.WCHAR_T_SIZE);
        Pointer<?> memory = Pointers.of(span.offset(at), null, null);
        for (int i = 0; i < length; i++) {
            if (toMemory) {
                memory.setCharAtIndex(i, values[from + i]);
            } else {
                values[from + i] = memory.getCharAtIndex(i);
            }
        }
    }

    static void fill(Span span, long at, long length, byte value) {
        long offset = span.locateRange(at, length);
        try (Lease lease = span.block.lease()) {
            NativeMemory.fill(lease.writable().address + offset, length, value);
        }
    }

    /** As C's {@code memcmp}. */
    static int compare(Span a, long aAt, Span b, long bAt, long length) {
        long aOffset = a.locateRange(aAt, length);
        long bOffset = b.locateRange(bAt, length);
        try (Lease aLease = a.block.lease();
                Lease bLease = b.block.lease()) {
            return NativeMemory.compare(aLease.backing.address + aOffset, bLease.backing.address + bOffset, length);
        }
    }

    static long find(Span span, long at, long length, byte value) {
        long offset = span.locateRange(at, length);
        try (Lease lease = span.block.lease()) {
            long found = NativeMemory.find(lease.backing.address + offset, length, value);
            return found == 0 ? NOT_FOUND : found - span.address();
        }
    }

    /** The offset of the first occurrence of all the needle's bytes. */
    static long find(Span span, Pointer<?> needle) {
        long length = needle.span.size();
        long places = span.size() - length + 1;
        for (long at = 0; at < places; at++) {
            at = length == 0 ? at : find(span, at, places - at, needle.getByte());
            if (at == NOT_FOUND || compare(span, at, needle.span, 0, length) == 0) {
                return at;
            }
        }
        return NOT_FOUND;
    }

    static long findLast(Pointer<?> pointer, Pointer<?> needle) {
        long length = needle.span.size();
        for (long at = pointer.span.size() - length; at >= 0; at--) {
            boolean mayMatch = length == 0 || pointer.getByteAtOffset(at) == needle.getByte();
            if (mayMatch && compare(pointer.span, at, needle.span, 0, length) == 0) {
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
        Host last = span.block.transferred;
        return last != null && last.spans(span.address(), span.reach()) ? last : newHost(span, written);
    }

    private static Host newHost(Span span, boolean written) {
        try (Lease lease = span.block.lease()) {
            Host host = (written ? lease.writable() : lease.backing).host(span.locateRange(0, 0), span.reach());
            // Transfers cannot put off the freeing of small memory, so the collector must.
            if (span.block.size <= Heap.SMALL) {
                span.block.share(host);
            }
            return host;
        }
    }
}
