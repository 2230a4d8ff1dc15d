package org.ferrocl;

import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** A reentrant lock that costs nothing to a thread that has it to itself, through a {@link Seat}. */
final class SeatedLock {
    private static final long POLL_NANOS = 50_000;

    private final ReentrantLock shared = new ReentrantLock();

    // Written under the shared lock.
    private volatile Seat seat;
    private int calls;

    void lock() {
        Seat regular = seat;
        if (regular == null || !regular.enter()) {
            lockShared();
        }
    }

    private void lockShared() {
        shared.lock();
        Seat regular = seat;
        if (regular != null) {
            regular.close();
            while (!regular.isVacant()) {
                LockSupport.parkNanos(POLL_NANOS);
            }
            seat = null;
        }
        if (Seat.isDue(++calls)) {
            seat = new Seat();
        }
    }

    void unlock() {
        Seat regular = seat;
        if (regular == null || !regular.leave()) {
            shared.unlock();
        }
    }
}
