package org.ferrocl;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Runs clean-up for objects that have become unreachable, as Java 9's {@code Cleaner} does. */
public final class Reaper {
    private static final long IDLE_MILLIS = 1000;
    private static final long COLLECTION_MILLIS = 200;
    private static final ReferenceQueue<Object> UNREACHABLE = new ReferenceQueue<>();

    /** The head of the ring of open tickets, and the lock for it and for {@link #running}. */
    private static final Ticket OPEN = new Ticket(null, null);

    private static boolean running;

    private Reaper() {}

    /** Runs the action, which must not refer to the referent, some time after that has become unreachable. */
    public static Ticket whenUnreachable(Object referent, Runnable action) {
        Ticket ticket = new Ticket(referent, action);
        synchronized (OPEN) {
            if (!running) {
                new Worker().start();
                running = true;
            }
            ticket.next = OPEN;
            ticket.previous = OPEN.previous;
            OPEN.previous.next = ticket;
            OPEN.previous = ticket;
        }
        return ticket;
    }

    /** Collects garbage, and waits a moment for the clean-up that this brings. For when native memory runs short. */
    public static void collect() {
        // References arrive in no order. Those of one collection have all arrived once one of the next has.
        for (int round = 0; round < 2; round++) {
            Semaphore reaped = new Semaphore(0);
            Ticket sentinel = whenUnreachable(new Object(), reaped::release);
            System.gc();
            try {
                if (!reaped.tryAcquire(COLLECTION_MILLIS, TimeUnit.MILLISECONDS)) {
                    break;
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                break;
            } finally {
                sentinel.cancel();
            }
        }
        help(Integer.MAX_VALUE);
    }

    /** Runs some pending clean-up on this thread, so that threads that make garbage cannot outrun the one reaper. */
    static void help(int most) {
        Reference<?> ticket;
        for (int done = 0; done < most && (ticket = UNREACHABLE.poll()) != null; done++) {
            ((Ticket) ticket).run();
        }
    }

    static List<Runnable> openActions() {
        List<Runnable> actions = new ArrayList<>();
        synchronized (OPEN) {
            for (Ticket ticket = OPEN.next; ticket != OPEN; ticket = ticket.next) {
                actions.add(ticket.action);
            }
        }
        return actions;
    }

    /** One registration. */
    public static final class Ticket extends PhantomReference<Object> {
        private final Runnable action;
        private Ticket previous = this;
        private Ticket next = this;

        private Ticket(Object referent, Runnable action) {
            super(referent, UNREACHABLE);
            this.action = action;
        }

        /** Withdraws the action. Returns false if it has run or been withdrawn already. */
        public boolean cancel() {
            synchronized (OPEN) {
                if (next == this) {
                    return false;
                }
                previous.next = next;
                next.previous = previous;
                previous = this;
                next = this;
                return true;
            }
        }

        private void run() {
            if (cancel()) {
                Uncaught.run(action);
            }
        }
    }

    /** Ends when there is nothing to wait for, so that it does not keep our class loader alive. */
    private static final class Worker extends Thread {
        Worker() {
            super("FerroCL reaper");
            setDaemon(true);
            setContextClassLoader(null);
        }

        @Override
        public void run() {
            while (true) {
                Reference<?> ticket;
                try {
                    ticket = UNREACHABLE.remove(IDLE_MILLIS);
                } catch (InterruptedException e) {
                    continue; // Others depend on this thread, whoever interrupts it.
                }
                if (ticket != null) {
                    ((Ticket) ticket).run();
                    continue;
                }
                boolean isDisposing = Disposer.keepGoing();
                synchronized (OPEN) {
                    if (OPEN.next == OPEN && !isDisposing) {
                        running = false;
                        return;
                    }
                }
            }
        }
    }
}
