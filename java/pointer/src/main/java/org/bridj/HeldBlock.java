package org.bridj;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import org.ferrocl.Elements;
import org.ferrocl.Host;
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

    /** The one window of a near block. Null once it is released. */
    private ByteBuffer near;

    /** Every window of a wide block. Null once it is released. */
    private ByteBuffer[] wide;

    /** The only thread that has used the memory; null if there are others, or if that makes no difference. */
    private Thread soleUser;

    /** The direct buffer, if it is an arena's: that can close at any time, so each use must ask. */
    private final Buffer scoped;

    private HeldBlock(Backing backing, Thread soleUser, Buffer scoped) {
        super(kindOf(backing, scoped), backing.address, backing.size);
        this.soleUser = soleUser;
        this.scoped = scoped;
        lease = new Lease(backing);
        near = kind == Kind.NEAR ? backing.window(0) : null;
        wide = kind == Kind.WIDE ? backing.windows() : null;
    }

    private static Kind kindOf(Backing backing, Buffer scoped) {
        if (scoped != null || backing.readOnly) {
            return Kind.OTHER;
        }
        return backing.size <= Backing.STRIDE ? Kind.NEAR : Kind.WIDE;
    }

    /** Allocates zeroed memory at a multiple of the alignment. */
    static HeldBlock allocate(long size, int alignment) {
        return new HeldBlock(Backing.allocate(size, alignment), Thread.currentThread(), null);
    }

    /** All of a direct buffer, whatever its position and limit. */
    static HeldBlock of(Buffer buffer) {
        long size = (long) buffer.capacity() * Elements.size(buffer);
        Backing backing = new Backing(NativeMemory.address(buffer), size, buffer);
        return new HeldBlock(backing, null, NativeMemory.isScoped(buffer) ? buffer : null);
    }

    ByteBuffer near() {
        enter();
        ByteBuffer open = near;
        if (open == null) {
            throw released();
        }
        return open;
    }

    /** The window that holds the offset. */
    ByteBuffer wide(long offset) {
        enter();
        ByteBuffer[] open = wide;
        if (open == null) {
            throw released();
        }
        return open[Backing.numberOf(offset)];
    }

    /** {@link #lease} has its own copy, so that only a second thread's use of an element puts a call in this profile. */
    private void enter() {
        Thread user = soleUser;
        if (user != null && user != Thread.currentThread()) {
            share();
        }
    }

    @Override
    ByteBuffer window(long offset) {
        return lease().backing.window(offset);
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
    void share() {
        if (soleUser == null) {
            return;
        }
        synchronized (this) {
            // Freed memory must keep its sole user, or a thread with a stale window would get past `enter`.
            if (lease == null) {
                throw released();
            }
            soleUser = null;
        }
    }

    @Override
    synchronized void share(Host range) {
        share();
        transferred = lease != null && kind == Kind.NEAR ? range : null;
    }

    @Override
    void release() {
        Lease last;
        boolean unused;
        synchronized (this) {
            last = lease;
            lease = null;
            transferred = null;
            near = null;
            wide = null;
            unused = soleUser == Thread.currentThread();
        }
        if (last != null) {
            try (Lease held = last) {
                held.backing.release(unused);
            }
        }
    }
}
