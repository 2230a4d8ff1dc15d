package org.ferrocl;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/**
 * Counts one thread's calls on an object without atomic operations, which would cost more than the rest of a call.
 *
 * <p>That thread writes the count and then reads {@link #isClosed}. Another that wants it out writes the flag and then
 * reads the count. One of them must see the other, which takes a fence on both sides, and {@link #close} supplies both:
 * it has the system fence every thread. That takes microseconds, so only a thread that makes many calls gets a seat.
 *
 * <p>The thread is held weakly, as it may refer to the very object that the collector is to release.
 */
final class Seat extends WeakReference<Thread> {
    private static final long UNKNOWN = -1;
    private static final int FIRST_OFFER = 256;
    private static final int OFFER_EVERY = 4096;
    private static final AtomicIntegerFieldUpdater<Seat> CALLS =
            AtomicIntegerFieldUpdater.newUpdater(Seat.class, "calls");

    private final long threadId;
    private volatile int calls;
    private volatile boolean isClosed;

    Seat() {
        super(Thread.currentThread());
        threadId = idOf(Thread.currentThread());
    }

    /** Whether the thread that makes this call, of all those made without a seat, is to get one. */
    static boolean isDue(int call) {
        return (call & (OFFER_EVERY - 1)) == FIRST_OFFER && Native.canFenceAllThreads();
    }

    boolean isMine() {
        long id = idOf(Thread.currentThread());
        return id == threadId && (id != UNKNOWN || get() == Thread.currentThread());
    }

    /** An ID is quicker to compare than a weak reference, but a subclass may answer with any. */
    @SuppressWarnings("deprecation") // Java 8 has no threadId().
    private static long idOf(Thread thread) {
        return thread.getClass() == Thread.class ? thread.getId() : UNKNOWN;
    }

    /** Begins a call, unless the seat is another thread's or closed. A call within a call always begins. */
    boolean enter() {
        if (!isMine()) {
            return false;
        }
        int outer = calls;
        CALLS.lazySet(this, outer + 1);
        if (isClosed && outer == 0) {
            CALLS.lazySet(this, 0);
            return false;
        }
        return true;
    }

    /** Ends a call, unless this thread has none here. */
    boolean leave() {
        int open = isMine() ? calls : 0;
        if (open == 0) {
            return false;
        }
        CALLS.lazySet(this, open - 1);
        return true;
    }

    void close() {
        isClosed = true;
        if (!isMine()) {
            Native.fenceAllThreads();
        }
    }

    /** Whether no call is under way or can begin. Only the seat's thread, and one that has closed it, can tell. */
    boolean isVacant() {
        return isClosed && calls == 0;
    }
}
