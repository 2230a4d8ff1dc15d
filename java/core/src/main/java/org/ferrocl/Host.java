package org.ferrocl;

import java.nio.Buffer;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Host memory for a transfer: an NIO buffer from its first element to its capacity, an array, or a native range.
 *
 * <p>Making one from a direct buffer costs native calls, so keep it beside the buffer. A read into an array or a heap
 * buffer always blocks, and a write from one is done with it when the call returns.
 */
public final class Host {
    /** The size of a transfer that may reach as far as the memory does. */
    static final long REST = Long.MAX_VALUE;

    static final long ARRAY = -1;
    private static final AtomicLong MADE = new AtomicLong();

    /**
     * What must stay reachable while the driver uses the memory; if {@link #isArray}, the array itself. Null for a heap
     * buffer that hides its array.
     */
    final Object owner;

    /**
     * {@link #ARRAY}, or a number of this object's own, by which a queue knows that it holds the owner already. It is odd
     * if the owner is no buffer, whose collection may do more than free the memory.
     */
    final long identity;

    /** The address, or the offset in the array. */
    final long address;

    private final long length;
    private final Buffer buffer;
    private final int elementSize;
    private final boolean scoped;

    private Host(Object owner, boolean isArray, long address, long length, Buffer buffer, int elementSize) {
        this.owner = owner;
        this.identity = isArray ? ARRAY : 2 * MADE.incrementAndGet() + (buffer == null ? 1 : 0);
        this.address = address;
        this.length = length;
        this.buffer = buffer;
        this.elementSize = elementSize;
        this.scoped = buffer != null && !isArray && NativeMemory.isScoped(buffer);
    }

    public static Host of(Buffer buffer) {
        int size = Elements.size(buffer);
        if (buffer.isDirect()) {
            return new Host(buffer, false, NativeMemory.address(buffer), 0, buffer, size);
        }
        return buffer.hasArray()
                ? new Host(buffer.array(), true, (long) buffer.arrayOffset() * size, 0, buffer, size)
                : new Host(null, true, 0, 0, buffer, size);
    }

    /** Native memory that is valid while {@code owner} is reachable. */
    public static Host at(Object owner, long address, long length) {
        return new Host(owner, false, address, length, null, 1);
    }

    /** Whether {@link #at} made this from that range. */
    public boolean spans(long start, long bytes) {
        return address == start && length == bytes;
    }

    public int elementSize() {
        return elementSize;
    }

    public long length() {
        // A mapping's capacity drops to 0 when its memory object is released.
        return buffer == null || isCopy() ? length : (long) buffer.capacity() * elementSize;
    }

    private boolean isArray() {
        return identity == ARRAY;
    }

    private boolean isCopy() {
        return isArray() && owner != null && buffer != null && !buffer.hasArray();
    }

    /**
     * This memory, once it is known to be usable from {@code offset}, or a stand-in for {@code size} bytes of it that
     * native code can reach. That code checks the extent.
     */
    Host usable(long offset, long size, boolean written, Resource user, String function) {
        if (offset < 0 || offset > length() || (written && isReadOnly()) || isClosed()) {
            throw user.refusal(Status.INVALID_VALUE, function, whyUnusable(offset));
        }
        return isArray() && owner == null ? copy(offset, size) : this;
    }

    /** Holds only the elements in the range, but counts offsets as this does. */
    private Host copy(long offset, long size) {
        long reach = offset + Math.max(0, Math.min(size, length() - offset));
        int first = (int) (offset / elementSize);
        int end = (int) ((reach + elementSize - 1) / elementSize);
        Object array = Elements.copyOf(buffer, first, end - first);
        return new Host(array, true, -(long) first * elementSize, (long) end * elementSize, buffer, elementSize);
    }

    boolean isReadOnly() {
        return buffer != null && buffer.isReadOnly();
    }

    boolean isScoped() {
        return scoped;
    }

    boolean isClosed() {
        return scoped && NativeMemory.isClosed(buffer);
    }

    private String whyUnusable(long offset) {
        if (isClosed()) {
            return "the host buffer's arena is closed";
        }
        return offset < 0 || offset > length()
                ? "offset " + offset + " is outside the " + length() + " bytes of host memory"
                : "the host buffer is read-only";
    }

    /** Call after the driver has written to the memory. */
    void written() {
        if (isCopy()) {
            Elements.copyInto(buffer, (int) (-address / elementSize), owner);
        }
    }
}
