package org.ferrocl;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Native memory by address. Nothing here is checked: callers own the bounds and the lifetime. */
public final class NativeMemory {
    static {
        NativeLibrary.load();
    }

    private NativeMemory() {}

    /**
     * Allocates zeroed memory. Transfers know it by its address, and may keep it pinned until it is freed.
     *
     * @throws OutOfMemoryError if the system refuses
     */
    public static native long allocate(long bytes);

    /** Frees what {@link #allocate} returned, as soon as no enqueued transfer uses it. */
    public static native void free(long address);

    /** A buffer in native order over the memory. It keeps {@code owner} reachable, as do its slices and views. */
    public static ByteBuffer wrap(long address, int length, Object owner) {
        return newBuffer(address, length, owner).order(ByteOrder.nativeOrder());
    }

    private static native ByteBuffer newBuffer(long address, int length, Object owner);

    /** The address of a direct buffer's first element, whatever its position; 0 for a heap buffer. */
    public static native long address(Buffer buffer);

    /** Copies between ranges that may overlap. */
    public static native void copy(long from, long to, long bytes);

    public static native void fill(long address, long bytes, byte value);

    /** Sets a buffer's capacity and limit to 0, so that any access throws. Its slices and views stay as they are. */
    public static native void empty(Buffer buffer);

    /** Whether the buffer is a view of a memory segment, which can be closed under it. */
    public static native boolean isScoped(Buffer buffer);

    /** Whether the buffer is a view of a memory segment that has been closed. */
    public static native boolean isClosed(Buffer buffer);
}
