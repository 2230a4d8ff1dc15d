package org.bridj;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import org.ferrocl.Elements;
import org.ferrocl.NativeMemory;

/**
 * Memory that is valid while its backing is reachable: ours, or a direct buffer's.
 *
 * <p>Access takes no lock and no atomic operation. A release drops the block's references to the backing, and a thread
 * that races with it either sees that and throws, or holds a reference that keeps the memory. So a release frees at once
 * only on the one thread that has ever used the memory, and otherwise leaves that to the collector.
 */
final class HeldBlock extends Block {
    /** Serves all users at once. Null once the block is released. */
    private Lease lease;

    /** The first window. Null once the block is released. */
    private ByteBuffer near;

    /** The only thread that has used the memory; null if there are others, or if that makes no difference. */
    private Thread soleUser;

    /** The direct buffer, if it is an arena's: that can close at any time, so each use must ask. */
    private final Buffer scoped;

    private HeldBlock(Backing backing, Thread soleUser, Buffer scoped) {
        super(backing.address, backing.size);
        this.soleUser = soleUser;
        this.scoped = scoped;
        lease = new Lease(backing);
        near = scoped == null ? backing.window(0) : null;
    }

    /** Allocates zeroed memory at a multiple of the alignment. */
    static HeldBlock allocate(long size, int alignment) {
        long padded = size + alignment - 1;
        long start = Heap.allocate(padded);
        Backing backing = new Backing(start + Math.floorMod(-start, (long) alignment), size, null);
        backing.cleanup().own(start, padded);
        return new HeldBlock(backing, Thread.currentThread(), null);
    }

    /** All of a direct buffer, whatever its position and limit. */
    static HeldBlock of(Buffer buffer) {
        long size = (long) buffer.capacity() * Elements.size(buffer);
        Backing backing = new Backing(NativeMemory.address(buffer), size, buffer);
        return new HeldBlock(backing, null, NativeMemory.isScoped(buffer) ? buffer : null);
    }

    @Override
    ByteBuffer near(long offset) {
        Thread user = soleUser;
        return offset < Backing.STRIDE && (user == null || user == Thread.currentThread()) ? near : null;
    }

    @Override
    Lease lease() {
        Thread user = soleUser;
        if (user != null && user != Thread.currentThread()) {
            share();
        }
        Lease open = lease;
        if (open == null) {
            throw released();
        }
        if (scoped != null && NativeMemory.isClosed(scoped)) {
            throw new IllegalStateException("The pointer is a view of a buffer whose arena has been closed");
        }
        return open;
    }

    @Override
    synchronized void share() {
        // Freed memory must keep its sole user, or a thread with a stale view of `near` would pass the test there.
        if (lease == null) {
            throw released();
        }
        soleUser = null;
    }

    @Override
    void release() {
        Lease last;
        boolean unused;
        synchronized (this) {
            last = lease;
            lease = null;
            near = null;
            unused = soleUser == Thread.currentThread();
        }
        if (last != null) {
            try (Lease held = last) {
                held.backing.release(unused);
            }
        }
    }
}
