package org.bridj;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import org.ferrocl.Host;
import org.ferrocl.NativeMemory;

/**
 * A piece of native memory of any size, seen through NIO windows. The collector frees it once {@link #first} is
 * unreachable. The backing refers to that, and each other window and view refers to the backing.
 */
final class Backing {
    /** The size of memory whose extent nobody has stated. */
    static final long UNBOUNDED = 1L << 62;

    private static final int STRIDE_BITS = 30;

    /** The distance between windows. Each overlaps the next, so that a value lies whole in the one where it starts. */
    static final int STRIDE = 1 << STRIDE_BITS;

    private static final int CACHED_WINDOWS = 64;

    final long address;
    final long size;
    final boolean readOnly;

    /** The direct buffer that the memory belongs to, if any. */
    private final Buffer buffer;

    private final ByteBuffer first;

    /** A cache of the other windows, by number. Threads may race to fill it, since a {@link Window} is immutable. */
    private Window[] cached;

    /** A cache like {@link #cached}, so that repeating a transfer allocates nothing. */
    private Host transferred;

    private Cleanup cleanup;
    private Map<Long, Span> referents;

    /** Memory that belongs to the direct buffer, unless that is null. */
    Backing(long address, long size, Buffer buffer) {
        this.address = address;
        this.size = size;
        this.buffer = buffer;
        readOnly = buffer != null && buffer.isReadOnly();
        first = buffer == null ? NativeMemory.view(address, lengthOfWindow(0)) : wrap(0, lengthOfWindow(0));
    }

    /** Zeroed memory of its own, at a multiple of the alignment. */
    static Backing allocate(long size, int alignment) {
        long padded = size + alignment - 1;
        long start = Heap.allocate(padded);
        Backing backing =
                new Backing(alignment == 1 ? start : start + Math.floorMod(-start, (long) alignment), size, null);
        backing.cleanup = new Cleanup(backing.first, start, padded);
        return backing;
    }

    /** The window that holds the offset, at {@link #indexOf}. It is shared: do not change its position or order. */
    ByteBuffer window(long offset) {
        long start = offset - indexOf(offset);
        return start == 0 ? first : otherWindow(start);
    }

    private ByteBuffer otherWindow(long start) {
        Window[] cache = cached;
        if (cache == null) {
            cache = new Window[CACHED_WINDOWS];
            cached = cache;
        }
        int slot = numberOf(start) & (CACHED_WINDOWS - 1);
        Window window = cache[slot];
        if (window == null || window.start != start) {
            window = new Window(start, wrap(start, lengthOfWindow(start)));
            cache[slot] = window;
        }
        return window.bytes;
    }

    /** Every window, by {@link #numberOf}. */
    ByteBuffer[] windows() {
        ByteBuffer[] windows = new ByteBuffer[numberOf(size - 1) + 1];
        for (int i = 0; i < windows.length; i++) {
            windows[i] = window((long) i * STRIDE);
        }
        return windows;
    }

    private int lengthOfWindow(long start) {
        return (int) Math.min(size - start, STRIDE + Long.BYTES);
    }

    static int numberOf(long offset) {
        return (int) (offset >> STRIDE_BITS);
    }

    static int indexOf(long offset) {
        return (int) offset & (STRIDE - 1);
    }

    /** A new buffer in native order. */
    ByteBuffer wrap(long offset, int length) {
        ByteBuffer bytes = NativeMemory.wrap(address + offset, length, owner());
        return readOnly ? bytes.asReadOnlyBuffer().order(ByteOrder.nativeOrder()) : bytes;
    }

    Host host(long offset, long length) {
        Host last = transferred;
        if (last == null || !last.spans(address + offset, length)) {
            last = Host.at(owner(), address + offset, length);
            transferred = last;
        }
        return last;
    }

    /** Transfers can pin a direct buffer's memory only if they are shown the buffer. */
    private Object owner() {
        return buffer != null ? buffer : this;
    }

    synchronized Cleanup cleanup() {
        if (cleanup == null) {
            cleanup = new Cleanup(first, 0, 0);
        }
        return cleanup;
    }

    /** Runs the releasers. The memory goes now if nothing else can be using it, and else with the collector. */
    void release(boolean unused) {
        // Needs no lock: a releaser that is added during a release may as well wait for the collector.
        Cleanup pending = cleanup;
        if (pending != null) {
            pending.release(unused);
        }
    }

    /** Keeps alive the target, which may be null, of the pointer that has been stored at the offset. */
    synchronized void setReferent(long offset, Span target) {
        if (referents == null) {
            referents = new HashMap<>();
        }
        referents.put(offset, target);
    }

    synchronized Span referent(long offset) {
        return referents == null ? null : referents.get(offset);
    }

    private static final class Window {
        final long start;
        final ByteBuffer bytes;

        Window(long start, ByteBuffer bytes) {
            this.start = start;
            this.bytes = bytes;
        }
    }
}
