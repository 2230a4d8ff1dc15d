package org.ferrocl;

import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;

/** A command's event, or a user event. It outlives its queue and context, and is released when unreachable. */
public final class Event extends Resource {
    /** {@code CL_COMPLETE}. */
    public static final int COMPLETE = 0;

    /** The event whose listener this thread is running. */
    private static final ThreadLocal<Event> NOTIFYING = new ThreadLocal<>();

    private final Handle queue;
    private final Platform platform;

    Event(Context context, Handle queue, long id) {
        this(context, queue, new EventHandle(id, context.handle));
    }

    private Event(Context context, Handle queue, EventHandle handle) {
        super(context.dialect, handle);
        this.queue = queue;
        this.platform = context.platform();
        Reaper.help(2);
    }

    public static Event createUser(Context context) {
        context.enter();
        try {
            return new Event(context, null, new UserEventHandle(Cl.clCreateUserEvent(context.id), context));
        } catch (DriverException e) {
            throw context.failure(e);
        } finally {
            context.leave();
        }
    }

    /** Waits for all of the events, and throws if one failed. */
    public static void waitFor(Event... events) {
        Entered entered = Entered.all(events);
        if (entered.ids == null) {
            return;
        }
        try {
            Cl.clWaitForEvents(entered.ids);
            // NVIDIA's driver reports success for a failed user event.
            for (long event : entered.ids) {
                if (statusOr(event, COMPLETE) < 0) {
                    throw new DriverException(
                            Status.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "clWaitForEvents", null);
                }
            }
        } catch (DriverException e) {
            throw waitFailure(e, entered.resources);
        } finally {
            entered.leave();
        }
    }

    private static RuntimeException waitFailure(DriverException e, Resource[] events) {
        for (Resource event : events) {
            int status = statusOr(event.id, COMPLETE);
            if (status < 0) {
                return e.in(event.dialect, event + " ended with " + Status.name(status));
            }
        }
        return e.in(events[0].dialect, events.length == 1 ? events[0].toString() : events.length + " events");
    }

    /** The status of an event that the caller is using, if the driver tells it. */
    static int statusOr(long event, int otherwise) {
        try {
            return (int) Cl.clGetEventInfoNumber(event, Query.EVENT_COMMAND_EXECUTION_STATUS);
        } catch (DriverException e) {
            return otherwise;
        }
    }

    /** The execution status: {@link #COMPLETE}, above it while pending, or an error code. */
    public int status() {
        return (int) number(Query.EVENT_COMMAND_EXECUTION_STATUS);
    }

    /** Ends a user event with {@link #COMPLETE} or an error code. */
    public void setStatus(int status) {
        enter();
        try {
            ((EventHandle) handle).setStatus(status);
        } catch (DriverException e) {
            String rule = e.status == Status.INVALID_OPERATION ? "; a user event's status is set only once" : "";
            throw e.in(dialect, "status " + status + " for " + this + rule);
        } finally {
            leave();
        }
    }

    /** {@code clGetEventProfilingInfo}. */
    public Info profilingInfo() {
        return new Info(this, Info.Source.PROFILING, 0);
    }

    /**
     * Gives the listener the event's status, once, when it reaches {@code status} or fails. The listener may block and
     * call OpenCL, and may use this event even if the program has released it.
     */
    public void onStatus(int status, IntConsumer listener) {
        // The registration is a user of the handle until its listener has run.
        if (!handle.hold()) {
            enterReleased();
        }
        try {
            Notification notification = new Notification(listener);
            // Oclgrind never calls a listener that comes after the command has ended.
            if (platform.isOclgrind() && statusOr(id, Integer.MAX_VALUE) <= COMPLETE) {
                Uncaught.run(() -> notification.notified(status, null, null));
            } else {
                Native.onEvent(id, status, notification);
            }
            ((EventHandle) handle).countListeners(1);
        } catch (DriverException e) {
            handle.drop();
            throw e.in(dialect, "status " + status + " of " + this);
        }
    }

    /** Completes with {@code value} when the command does, or exceptionally if it fails. */
    public <T> CompletableFuture<T> toFuture(T value) {
        CompletableFuture<T> future = new CompletableFuture<>();
        onStatus(COMPLETE, status -> {
            if (status < 0) {
                future.completeExceptionally(dialect.error(status, this + " ended with " + Status.name(status)));
            } else {
                future.complete(value);
            }
        });
        // Nothing else may ever send the command to the device. A released queue has been flushed.
        if (queue != null && queue.enter()) {
            try {
                Cl.clFlush(queue.id);
            } catch (DriverException e) {
                throw failure(e);
            } finally {
                queue.leave();
            }
        }
        return future;
    }

    @Override
    void enterReleased() {
        if (NOTIFYING.get() != this) {
            throw released();
        }
        handle.holdAgain();
    }

    @Override
    long queryNumber(int name) throws DriverException {
        return Cl.clGetEventInfoNumber(id, name);
    }

    @Override
    byte[] queryBytes(int name) throws DriverException {
        return Cl.clGetEventInfo(id, name);
    }

    private final class Notification implements Listener {
        private final IntConsumer listener;

        Notification(IntConsumer listener) {
            this.listener = listener;
        }

        @Override
        public void notified(int status, String message, byte[] data) {
            Event outer = NOTIFYING.get();
            NOTIFYING.set(Event.this);
            try {
                // PoCL tells listeners that a failed command is complete.
                listener.accept(status == COMPLETE ? Math.min(statusOr(id, COMPLETE), COMPLETE) : status);
            } finally {
                NOTIFYING.set(outer);
                ((EventHandle) handle).countListeners(-1);
                handle.drop();
            }
        }
    }
}
