package org.ferrocl;

import java.util.concurrent.atomic.AtomicReference;

/** A user event that tells its context's {@link Cancellation} for how long it can fail. */
final class UserEventHandle extends EventHandle {
    private final AtomicReference<Cancellation> open;

    UserEventHandle(long id, Context context) {
        super(id, context.handle);
        open = new AtomicReference<>(context.cancellation);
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
    void destroy() throws DriverException {
        close();
        super.destroy();
    }

    private void close() {
        Cancellation cancellation = open.getAndSet(null);
        if (cancellation != null) {
            cancellation.closed();
        }
    }
}
