package org.bridj;

import java.nio.ByteOrder;
import org.ferrocl.Reaper;

/** What happens, once, when memory is released or becomes unreachable: its releasers run, and then it is freed. */
final class Cleanup implements Runnable {
    private final Reaper.Ticket ticket;
    private Notice notices;

    /** What the heap gave us; 0 if the memory is not ours. */
    private long allocation;

    private long allocated;

    Cleanup(Backing backing) {
        ticket = Reaper.whenUnreachable(backing, this);
    }

    synchronized void own(long address, long bytes) {
        allocation = address;
        allocated = bytes;
    }

    /** Has the releaser called with a pointer like this one. */
    synchronized void add(Pointer.Releaser releaser, Pointer<?> pointer) {
        notices = new Notice(releaser, pointer, notices);
    }

    void release(boolean unused) {
        if (unused) {
            ticket.cancel();
            run();
        } else {
            deliver(takeNotices());
        }
    }

    @Override
    public void run() {
        try {
            deliver(takeNotices());
        } finally {
            free();
        }
    }

    private synchronized Notice takeNotices() {
        Notice taken = notices;
        notices = null;
        return taken;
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

    private synchronized void free() {
        if (allocation != 0) {
            Heap.free(allocation, allocated);
            allocation = 0;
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
