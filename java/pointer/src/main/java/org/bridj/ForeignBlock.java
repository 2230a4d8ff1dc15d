package org.bridj;

import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.concurrent.locks.LockSupport;

/**
 * Memory at an address, such as a mapping, that its owner may take away as soon as {@link #release} returns. So a release
 * waits for the uses in progress.
 *
 * <p>Leases are counted. That would cost an element ten times its access, so a thread signs in once as a visitor, and
 * from then on reads {@link #open} with no atomic operation. A release clears that, and then waits until it has seen each
 * visitor's stack outside {@link Access}, the one class that uses it. The JDK closes a shared arena in the same way.
 */
final class ForeignBlock extends Block {
    private static final long PATIENCE_NANOS = 10_000;

    /** Null until the first use, as many addresses are only passed on. The block's lock guards this and the next two. */
    private Backing backing;

    private boolean isReleased;
    private int leases;

    /** Null until a thread signs in, and once a release has seen them all out. Changed under the block's lock. */
    private Visitors visitors;

    /** The backing, for visitors. Volatile, so that no compiler keeps it in a register from one access to the next. */
    private volatile Backing open;

    /** Only the program knows the extent, so the bounds that it states are its spans' and not the block's. */
    ForeignBlock(long address) {
        super(Kind.OTHER, address, Backing.UNBOUNDED);
    }

    @Override
    ByteBuffer window(long offset) {
        Visitors known = visitors;
        Backing seen = open;
        return (seen != null && known != null && known.recalls(Thread.currentThread()) ? seen : signIn())
                .window(offset);
    }

    private synchronized Backing signIn() {
        Backing live = live();
        if (visitors == null) {
            visitors = new Visitors(Thread.currentThread());
            open = live;
        } else {
            visitors.add(Thread.currentThread());
        }
        return live;
    }

    /** Call it under the block's lock. */
    private Backing live() {
        if (isReleased) {
            throw released();
        }
        if (backing == null) {
            backing = new Backing(address, size, null);
        }
        return backing;
    }

    @Override
    synchronized Lease lease() {
        Lease lease = new Lease(live()) {
            @Override
            public void close() {
                synchronized (ForeignBlock.this) {
                    leases--;
                }
                super.close();
            }
        };
        leases++;
        return lease;
    }

    @Override
    void share() {
        // The owner decides how long the memory lasts, whoever can reach it.
    }

    @Override
    void release() {
        Iterable<Thread> others;
        synchronized (this) {
            isReleased = true;
            open = null;
            others = visitors == null ? Collections.<Thread>emptyList() : visitors.except(Thread.currentThread());
        }
        for (Thread visitor : others) {
            while (mayBeAccessing(visitor)) {
                LockSupport.parkNanos(PATIENCE_NANOS);
            }
        }
        while (!closeIfIdle()) {
            LockSupport.parkNanos(PATIENCE_NANOS);
        }
        if (backing != null) {
            try (Lease last = new Lease(backing)) {
                last.backing.release(true);
            }
        }
    }

    private synchronized boolean closeIfIdle() {
        visitors = null;
        return leases == 0;
    }

    private static boolean mayBeAccessing(Thread thread) {
        for (StackTraceElement frame : thread.getStackTrace()) {
            if (frame.getClassName().equals(Access.class.getName())) {
                return true;
            }
        }
        return false;
    }
}
