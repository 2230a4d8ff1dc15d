package org.ferrocl;

import java.util.ArrayList;
import java.util.List;

/**
 * Makes it safe to cancel commands by ending a user event with an error. One guards one context.
 *
 * <p>Drivers take a wait list with a failed event, and then run the command or wait for ever. PoCL also reports success
 * for a blocking command that is cancelled, and 3.1 frees a cancelled command's event while it still uses it. So there,
 * while a user event is open, each command gets an event, which is held here.
 */
final class Cancellation {
    private static final int SMALLEST_SWEEP = 256;

    final boolean holdsEvents;

    private volatile int openUserEvents;
    private volatile boolean hasHappened;
    private List<Handle> held = new ArrayList<>();
    private int sweepAt = SMALLEST_SWEEP;

    Cancellation(boolean holdsEvents) {
        this.holdsEvents = holdsEvents;
    }

    boolean needsEvents() {
        return holdsEvents && openUserEvents > 0;
    }

    synchronized void opened() {
        openUserEvents++;
    }

    /** Call before a user event is given an error. */
    void begins() {
        hasHappened = true;
    }

    /** Call once a user event can no longer fail. */
    void closed() {
        List<Handle> safe;
        synchronized (this) {
            if (--openUserEvents > 0) {
                return;
            }
            safe = takeHeld();
        }
        for (Handle event : safe) {
            event.drop();
        }
    }

    private List<Handle> takeHeld() {
        List<Handle> taken = held;
        held = new ArrayList<>();
        sweepAt = SMALLEST_SWEEP;
        return taken;
    }

    /** Keeps a new command's event for as long as the command can be cancelled. */
    synchronized void hold(Event event) {
        if (openUserEvents == 0) {
            return;
        }
        if (held.size() >= sweepAt) {
            for (Handle earlier : takeHeld()) {
                if (Event.statusOr(earlier.id, Event.COMPLETE) == Event.COMPLETE) {
                    earlier.drop();
                } else {
                    held.add(earlier);
                }
            }
            sweepAt = Math.max(SMALLEST_SWEEP, 2 * held.size());
        }
        event.handle.holdAgain();
        held.add(event.handle);
    }

    /** Throws if the event, which the caller is using, has failed. */
    void check(Resource event, String consequence) {
        int status = hasHappened ? Event.statusOr(event.id, Event.COMPLETE) : Event.COMPLETE;
        if (status < 0) {
            int error = Status.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
            throw event.dialect.error(
                    error,
                    Status.name(error) + ": " + event + " ended with " + Status.name(status) + ", " + consequence);
        }
    }
}
