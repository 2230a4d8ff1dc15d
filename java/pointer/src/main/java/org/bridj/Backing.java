package org.bridj;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import org.ferrocl.Host;
import org.ferrocl.NativeMemory;

/**
 * A piece of native memory of any size, seen through NIO windows. Each window keeps the backing reachable, and the
 * collector frees no memory whose backing is.
 */
final class Backing {
    /** The size of memory whose extent nobody has stated. */
    static final long UNBOUNDED = 1L << 62;

    /** The distance between windows. Each overlaps the next, so that a value lies whole in the one where it starts. */
    static final int STRIDE = 1 << 30;

    private static final int MOST_WINDOWS = 1024;
    private static final int UNBOUNDED_WINDOWS = 4;

    final long address;
    final long size;
    final boolean readOnly;

    /** The direct buffer that the memory belongs to, if any. */
    private final Buffer buffer;

    /** A cache by window number. Threads may race to fill it, since a {@link Window} is immutable. */
    private final Window[] windows;

    /** A cache like {@link #windows}, so that repeating a transfer allocates nothing. */
    private Transferred transferred;

    private Cleanup cleanup;
    private Map<Long, Span> referents;

    Backing(long address, long size, Buffer buffer) {
        this.address = address;
        this.size = size;
        this.buffer = buffer;
        readOnly = buffer != null && buffer.isReadOnly();
        long needed = size == UNBOUNDED ? UNBOUNDED_WINDOWS : Math.min(size / STRIDE + 1, MOST_WINDOWS);
        windows = new Window[Integer.highestOneBit(2 * (int) needed - 1)];
    }

    /** The window that holds the offset, at {@link #indexOf}. It is shared: do not change its position or order. */
    ByteBuffer window(long offset) {
        long start = offset - indexOf(offset);
        int slot = (int) (start / STRIDE) & (windows.length - 1);
        Window window = windows[slot];
        if (window == null || window.start != start) {
            window = new Window(start, wrap(start, (int) Math.min(size - start, STRIDE + Long.BYTES)));
            windows[slot] = window;
        }
        return window.bytes;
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
        Transferred last = transferred;
        if (last == null || last.offset != offset || last.host.length() != length) {
            last = new Transferred(offset, Host.at(owner(), address + offset, length));
            transferred = last;
        }
        return last.host;
    }

    /** Transfers can pin a direct buffer's memory only if they are shown the buffer. */
    private Object owner() {
        return buffer != null ? buffer : this;
    }

    synchronized Cleanup cleanup() {
        if (cleanup == null) {
            cleanup = new Cleanup(this);
        }
        return cleanup;
    }

    /** Runs the releasers. The memory goes now if nothing else can be using it, and else with the collector. */
    void release(boolean unused) {
        Cleanup pending;
        synchronized (this) {
            pending = cleanup;
        }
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

    private static final class Transferred {
        final long offset;
        final Host host;

        Transferred(long offset, Host host) {
            this.offset = offset;
            this.host = host;
        }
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
