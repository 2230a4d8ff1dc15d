package org.ferrocl;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** A user event that tells its context's {@link Cancellation} for how long it can fail. */
final class UserEventHandle extends EventHandle {
    private final AtomicReference<Cancellation> open;

    /**
     * Nobody can complete a released event, and NVIDIA's driver never finishes releasing a context that has an open one.
     * PoCL does, and is better not asked to cancel commands.
     */
    private final boolean endsWhenReleased;

    private final AtomicInteger listeners = new AtomicInteger();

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
    void countListeners(int change) {
        listeners.addAndGet(change);
        if (change > 0) {
            lingers();
        }
    }

    /** Listeners would keep an open event for ever. It is not failed under a call, which may be about to wait for it. */
    @Override
    void lingers() {
        if (open.get() != null && holdIfLeftTo(listeners.get())) {
            try {
                endIfOpen();
            } catch (DriverException e) {
                Native.warn("cannot end the released " + this + ": " + Status.name(e.status));
            } finally {
                close();
                drop();
            }
        }
    }

    @Override
    void destroy() throws DriverException {
        try {
            if (endsWhenReleased) {
                endIfOpen();
            }
        } finally {
            close();
            super.destroy();
        }
    }

    private void endIfOpen() throws DriverException {
        if (open.get() != null && Event.statusOr(id, Event.COMPLETE) > Event.COMPLETE) {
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
