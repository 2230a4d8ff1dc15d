package org.bridj;

import java.nio.ByteOrder;
import org.ferrocl.Reaper;

/** What happens, once, when memory is released or becomes unreachable: its releasers run, and then it is freed. */
final class Cleanup implements Runnable {
    /** What the heap gave us; 0 if the memory is not ours. */
    private final long allocation;

    private final long allocated;
    private final Reaper.Ticket ticket;
    private volatile Notice notices;

    Cleanup(Object watched, long allocation, long allocated) {
        this.allocation = allocation;
        this.allocated = allocated;
        ticket = Reaper.whenUnreachable(watched, this);
    }

    /** Has the releaser called with a pointer like this one. */
    synchronized void add(Pointer.Releaser releaser, Pointer<?> pointer) {
        notices = new Notice(releaser, pointer, notices);
    }

    void release(boolean unused) {
        if (!unused) {
            deliver(takeNotices());
        } else if (ticket.cancel()) {
            run();
        }
    }

    @Override
    public void run() {
        try {
            deliver(takeNotices());
        } finally {
            if (allocation != 0) {
                Heap.free(allocation, allocated);
            }
        }
    }

    private Notice takeNotices() {
        if (notices == null) {
            return null;
        }
        synchronized (this) {
            Notice taken = notices;
            notices = null;
            return taken;
        }
    }

    /** The newest first, and each even if one before it throws. */
    private static void deliver(Notice notice) {
        if (notice != null) {
            try {
                notice.deliver();
            } finally {
                deliver(notice.next);
            }
        }
    }

    /** Describes a pointer without keeping it reachable. */
    private static final class Notice {
        final Notice next;
        private final Pointer.Releaser releaser;
        private final long address;
        private final long size;
        private final ByteOrder order;
        private final PointerIO<?> io;

        Notice(Pointer.Releaser releaser, Pointer<?> pointer, Notice next) {
            this.next = next;
            this.releaser = releaser;
            address = pointer.getPeer();
            size = pointer.span.reach();
            order = pointer.order();
            io = pointer.getIO();
        }

        /** The program's own pointers are dead by now, so the releaser gets a new one, for as long as it runs. */
        void deliver() {
            Pointer<?> pointer = Pointers.at(address, size, io, null).order(order);
            try {
                releaser.release(pointer);
            } finally {
                pointer.release();
            }
        }
    }
}
