package org.bridj;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Memory at an address, such as a mapping, that its owner may take away as soon as {@link #release} returns. So a release
 * waits for the uses in progress.
 *
 * <p>Leases are counted. That would cost an element ten times its access, so a thread signs in once as a visitor, and
 * from then on reads {@link #near} with no atomic operation. A release clears that, and then waits until it has seen each
 * visitor's stack outside {@link Span}, the one class that uses it. The JDK closes a shared arena in the same way.
 */
final class ForeignBlock extends Block {
    private static final long PATIENCE_NANOS = 10_000;
    private static final int RELEASED = Integer.MIN_VALUE;
    private static final int SLOTS = 64;
    private static final Thread[] NOBODY = new Thread[SLOTS];

    /** The open leases, and the {@link #RELEASED} bit. */
    private final AtomicInteger state = new AtomicInteger();

    private final Lease lease;

    /** By thread id. A thread whose slot another has taken leases for each access. Written under the block's lock. */
    private Thread[] visitors = NOBODY;

    /** Volatile, so that no compiler keeps it in a register from one access to the next. */
    private volatile ByteBuffer near;

    /** Only the program knows the extent, so the bounds that it states are its spans' and not the block's. */
    ForeignBlock(long address) {
        super(address, Backing.UNBOUNDED);
        lease = new Lease(new Backing(address, Backing.UNBOUNDED, null)) {
            @Override
            public void close() {
                state.decrementAndGet();
                super.close();
            }
        };
    }

    @Override
    ByteBuffer near(long offset) {
        Thread thread = Thread.currentThread();
        return offset >= 0 && offset < Backing.STRIDE && visitors[slotOf(thread)] == thread ? near : null;
    }

    private static int slotOf(Thread thread) {
        return (int) thread.getId() & (SLOTS - 1);
    }

    @Override
    Lease lease() {
        if (visitors[slotOf(Thread.currentThread())] == null) {
            signIn();
        }
        if (state.getAndIncrement() < 0) {
            state.decrementAndGet();
            throw released();
        }
        return lease;
    }

    private synchronized void signIn() {
        if (state.get() < 0) {
            return;
        }
        if (visitors == NOBODY) {
            near = lease.backing.window(0);
            visitors = new Thread[SLOTS];
        }
        int slot = slotOf(Thread.currentThread());
        if (visitors[slot] == null) {
            visitors[slot] = Thread.currentThread();
        }
    }

    @Override
    void share() {
        // The owner decides how long the memory lasts, whoever can reach it.
    }

    @Override
    void release() {
        Thread[] signedIn;
        synchronized (this) {
            if (state.get() >= 0) {
                state.addAndGet(RELEASED);
            }
            near = null;
            signedIn = visitors;
        }
        for (Thread visitor : signedIn) {
            while (visitor != null && visitor != Thread.currentThread() && mayBeAccessing(visitor)) {
                LockSupport.parkNanos(PATIENCE_NANOS);
            }
        }
        while (state.get() != RELEASED) {
            LockSupport.parkNanos(PATIENCE_NANOS);
        }
        synchronized (this) {
            visitors = NOBODY;
        }
        try (Lease last = new Lease(lease.backing)) {
            last.backing.release(true);
        }
    }

    private static boolean mayBeAccessing(Thread thread) {
        for (StackTraceElement frame : thread.getStackTrace()) {
            if (frame.getClassName().equals(Span.class.getName())) {
                return true;
            }
        }
        return false;
    }
}
