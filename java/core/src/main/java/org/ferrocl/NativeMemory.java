package org.ferrocl;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Native memory by address. Nothing here is checked: callers own the bounds and the lifetime. */
public final class NativeMemory {
    static {
        NativeLibrary.load();
    }

    /** The most bytes in a {@link #view}. */
    public static final int LONGEST_VIEW = 3 << 29;

    /** The distance between zones. Each is nearly 2 GiB long, so the one that a view starts in holds it whole. */
    private static final int ZONE_STRIDE = 1 << 29;

    /** A cache by zone number. Threads may race to fill it, since a {@link Zone} is immutable. */
    private static final Zone[] ZONES = new Zone[256];

    private NativeMemory() {}

    /**
     * Allocates zeroed memory. Transfers know it by its address, and may keep it pinned until it is freed.
     *
     * @throws OutOfMemoryError if the system refuses
     */
    public static native long allocate(long bytes);

    /** Frees what {@link #allocate} returned, as soon as no enqueued transfer uses it. */
    public static native void free(long address);

    /** Allocates zeroed memory that transfers know nothing of, which is quicker than {@link #allocate}. */
    public static native long allocatePlain(long bytes);

    /** Frees at once what {@link #allocatePlain} returned. */
    public static native void freePlain(long address);

    /** A buffer in native order over the memory. It keeps {@code owner} reachable, as do its slices and views. */
    public static ByteBuffer wrap(long address, int length, Object owner) {
        ByteBuffer bytes = length <= LONGEST_VIEW ? view(address, length) : newBuffer(address, length);
        attach(bytes, owner);
        return bytes.order(ByteOrder.nativeOrder());
    }

    /** A buffer in native order that keeps nothing reachable. It is a slice, which costs a tenth of what JNI's does. */
    public static ByteBuffer view(long address, int length) {
        long start = address & -ZONE_STRIDE;
        if (start == 0) { // JNI makes no buffer at the null address.
            return newBuffer(address, length).order(ByteOrder.nativeOrder());
        }
        int slot = (int) (start / ZONE_STRIDE) & (ZONES.length - 1);
        Zone zone = ZONES[slot];
        if (zone == null || zone.start != start) {
            zone = new Zone(start);
            ZONES[slot] = zone;
        }
        int from = (int) (address - start);
        ByteBuffer bytes = zone.bytes.duplicate();
        bytes.limit(from + length).position(from);
        return bytes.slice().order(ByteOrder.nativeOrder());
    }

    private static native ByteBuffer newBuffer(long address, int length);

    private static native void attach(ByteBuffer buffer, Object owner);

    /** The address of a direct buffer's first element, whatever its position; 0 for a heap buffer. */
    public static native long address(Buffer buffer);

    /** Copies between ranges that may overlap. */
    public static native void copy(long from, long to, long bytes);

    public static native void fill(long address, long bytes, byte value);

    public static native void putBooleans(long address, boolean[] values, int from, int length);

    /** Any byte but 0 is true. */
    public static native void getBooleans(long address, boolean[] values, int from, int length);

    /** C's {@code memcmp}. */
    public static native int compare(long a, long b, long bytes);

    /** C's {@code memchr}: the address of the first such byte, or 0. */
    public static native long find(long address, long bytes, byte value);

    /** Sets a buffer's capacity and limit to 0, so that any access throws. Its slices and views stay as they are. */
    public static native void empty(Buffer buffer);

    /** Whether the buffer is a view of a memory segment, which can be closed under it. */
    public static native boolean isScoped(Buffer buffer);

    /** Whether the buffer is a view of a memory segment that has been closed. */
    public static native boolean isClosed(Buffer buffer);

    /** A stretch of the address space, whether or not memory is there. */
    private static final class Zone {
        final long start;
        final ByteBuffer bytes;

        Zone(long start) {
            this.start = start;
            bytes = newBuffer(start, Integer.MAX_VALUE);
        }
    }
}
