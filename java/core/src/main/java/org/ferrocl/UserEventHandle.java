package org.ferrocl;

import java.util.concurrent.atomic.AtomicReference;

/** A user event that tells its context's {@link Cancellation} for how long it can fail. */
final class UserEventHandle extends EventHandle {
    private final AtomicReference<Cancellation> open;

    /**
     * Nobody can complete a released event, and NVIDIA's driver never finishes releasing a context that has an open one.
     * PoCL does, and is better not asked to cancel commands, unless a listener would be held for ever.
     */
    private volatile boolean endsWhenReleased;

    UserEventHandle(long id, Context context) {
        super(id, context.handle);
        open = new AtomicReference<>(context.cancellation);
        endsWhenReleased = !context.platform().isPocl();
        context.cancellation.opened();
    }

    @Override
    void setStatus(int status) throws DriverException {
        Cancellation cancellation = open.get();
        if (cancellation != null && status < 0) {
            cancellation.begins();
        }
        super.setStatus(status);
        close();
    }

    @Override
    void listenedTo() {
        endsWhenReleased = true;
    }

    /** A listener keeps the handle until the event has ended. */
    @Override
    void releasedInUse() {
        try {
            endIfOpen();
        } catch (DriverException e) {
            // A call that raced with the release has ended it.
        }
    }

    @Override
    void destroy() throws DriverException {
        try {
            endIfOpen();
        } finally {
            close();
            super.destroy();
        }
    }

    private void endIfOpen() throws DriverException {
        if (endsWhenReleased && open.get() != null && Event.statusOr(id, Event.COMPLETE) > Event.COMPLETE) {
            setStatus(Status.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        }
    }

    private void close() {
        Cancellation cancellation = open.getAndSet(null);
        if (cancellation != null) {
            cancellation.closed();
        }
    }
}
