package org.bridj;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.locks.LockSupport;

/**
 * Memory at an address, such as a mapping, that its owner may take away as soon as {@link #release} returns.
 *
 * <p>Each use takes a seat, for one atomic operation where a count of users would cost two, and a release waits until it
 * has closed them all. There are as many seats as there have been uses at one time, so a use never waits.
 */
final class ForeignBlock extends Block {
    private static final long PATIENCE_NANOS = 10_000;

    private volatile Seat[] seats;
    private volatile boolean released;

    ForeignBlock(long address, long size) {
        this(new Backing(address, size, null));
    }

    private ForeignBlock(Backing backing) {
        super(backing);
        seats = new Seat[] {new Seat(backing)};
    }

    @Override
    Lease lease() {
        int preferred = (int) Thread.currentThread().getId();
        while (!released) {
            Seat[] known = seats;
            for (int i = 0; i < known.length; i++) {
                Seat seat = known[(preferred + i) & (known.length - 1)];
                if (seat.take(Seat.TAKEN)) {
                    return seat;
                }
            }
            addSeats(known.length);
        }
        throw released();
    }

    private synchronized void addSeats(int full) {
        if (!released && seats.length == full) {
            Seat[] more = Arrays.copyOf(seats, 2 * full);
            for (int i = full; i < more.length; i++) {
                more[i] = new Seat(more[0].backing);
            }
            seats = more;
        }
    }

    @Override
    void share() {
        // The owner decides how long the memory lasts, whoever can reach it.
    }

    @Override
    void release() {
        synchronized (this) {
            released = true;
        }
        for (Seat seat : seats) {
            while (seat.state != Seat.CLOSED && !seat.take(Seat.CLOSED)) {
                LockSupport.parkNanos(PATIENCE_NANOS);
            }
        }
        try (Lease last = new Lease(seats[0].backing)) {
            last.backing.release(true);
        }
    }

    private static final class Seat extends Lease {
        static final int FREE = 0;
        static final int TAKEN = 1;
        static final int CLOSED = 2;
        private static final AtomicIntegerFieldUpdater<Seat> STATE =
                AtomicIntegerFieldUpdater.newUpdater(Seat.class, "state");

        volatile int state;

        /** Keeps each seat on a cache line of its own. */
        @SuppressWarnings("UnusedVariable")
        long pad1, pad2, pad3, pad4, pad5, pad6;

        Seat(Backing backing) {
            super(backing);
        }

        boolean take(int purpose) {
            return STATE.compareAndSet(this, FREE, purpose);
        }

        @Override
        public void close() {
            STATE.lazySet(this, FREE);
            super.close();
        }
    }
}
