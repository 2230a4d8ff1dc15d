package org.ferrocl;

/** A command queue, with the commands that order others. {@link Transfers} and {@link Launches} have the rest. */
public final class Queue extends Resource {
    private final Context context;
    private final Device device;
    private final Cancellation cancellation;

    /** The last kernel that seemed to lack an argument. NVIDIA's driver may report that from a later call. */
    volatile Kernel suspect;

    private Queue(Context context, Device device, long id) {
        super(context.dialect, new Handle(Kind.QUEUE, id, context.handle));
        this.context = context;
        this.device = device;
        this.cancellation = context.cancellation;
    }

    public static Queue create(Context context, Device device, long properties) {
        Entered used = Entered.all(context, device);
        try {
            return new Queue(context, device, Cl.clCreateCommandQueue(context.id, device.id, properties));
        } catch (DriverException e) {
            throw e.in(context.dialect, "properties 0x" + Long.toHexString(properties) + " on " + device.name());
        } finally {
            used.leave();
        }
    }

    public Context context() {
        return context;
    }

    public Device device() {
        return device;
    }

    public void flush() {
        enter();
        try {
            Cl.clFlush(id);
        } catch (DriverException e) {
            throw commandFailure(e, toString());
        } finally {
            leave();
        }
    }

    public void finish() {
        enter();
        try {
            Cl.clFinish(id);
        } catch (DriverException e) {
            throw commandFailure(e, toString());
        } finally {
            leave();
        }
    }

    /** A marker for the events, which needs OpenCL 1.2, or if there are none, for all earlier commands. */
    public Event marker(Event[] waits) {
        Entered after = begin(null, null, waits);
        long[] ids = after.ids;
        try {
            return event(
                    ids == null ? Cl.clEnqueueMarker(id, true) : Cl.clEnqueueMarkerWithWaitList(id, ids, true), true);
        } catch (DriverException e) {
            throw commandFailure(e, toString());
        } finally {
            end(null, null, after);
        }
    }

    /**
     * Holds later commands back until the events, or if there are none all earlier commands, are complete. An event needs
     * OpenCL 1.2.
     */
    public Event barrier(Event[] waits, boolean wantEvent) {
        Entered after = begin(null, null, waits);
        long[] ids = after.ids;
        try {
            // Some drivers of later versions abort in clEnqueueWaitForEvents.
            if (wantEvent || context.platform().version().compareTo("OpenCL 1.2") >= 0) {
                return event(Cl.clEnqueueBarrierWithWaitList(id, ids, asksForEvent(wantEvent)), wantEvent);
            } else if (ids == null) {
                Cl.clEnqueueBarrier(id);
            } else {
                Cl.clEnqueueWaitForEvents(id, ids);
            }
            return null;
        } catch (DriverException e) {
            throw commandFailure(e, toString());
        } finally {
            end(null, null, after);
        }
    }

    /** {@code clEnqueueMigrateMemObjects}. */
    public Event migrate(Memory[] objects, long flags, Event[] waits, boolean wantEvent) {
        return onObjects(
                objects,
                waits,
                wantEvent,
                (ids, after, ask) -> Cl.clEnqueueMigrateMemObjects(id, ids, flags, after, ask));
    }

    /** Acquires objects from OpenGL, or gives them back. */
    public Event shareWithGl(boolean acquire, Memory[] objects, Event[] waits, boolean wantEvent) {
        return onObjects(objects, waits, wantEvent, (ids, after, ask) -> glCommand(acquire, ids, after, ask));
    }

    /** The same for raw handles. */
    public Event shareWithGl(boolean acquire, long[] objects, Event[] waits, boolean wantEvent) {
        return onObjects(null, waits, wantEvent, (none, after, ask) -> glCommand(acquire, objects, after, ask));
    }

    private long glCommand(boolean acquire, long[] objects, long[] waits, boolean askForEvent) throws DriverException {
        return acquire
                ? Cl.clEnqueueAcquireGLObjects(id, objects, waits, askForEvent)
                : Cl.clEnqueueReleaseGLObjects(id, objects, waits, askForEvent);
    }

    private interface ObjectCommand {
        long enqueue(long[] objects, long[] waits, boolean askForEvent) throws DriverException;
    }

    private Event onObjects(Memory[] objects, Event[] waits, boolean wantEvent, ObjectCommand command) {
        Entered used = Entered.all(objects);
        try {
            Memory.checkBacking(used.resources);
            Entered after = begin(null, null, waits);
            try {
                return event(command.enqueue(used.ids, after.ids, asksForEvent(wantEvent)), wantEvent);
            } catch (DriverException e) {
                throw commandFailure(e, toString());
            } finally {
                end(null, null, after);
            }
        } finally {
            used.leave();
        }
    }

    /** Enters the queue and all else that a command uses, or nothing. Returns the events to wait for. */
    Entered begin(Memory first, Memory second, Event[] waits) {
        int entered = 0;
        Entered events = Entered.NONE;
        try {
            enter();
            entered++;
            if (first != null) {
                first.enter();
                entered++;
                first.checkBacking();
            }
            if (second != null) {
                second.enter();
                entered++;
                second.checkBacking();
            }
            events = Entered.all(waits);
            for (Resource event : events.resources) {
                cancellation.check(event, "so a command cannot wait for it");
            }
            return events;
        } catch (RuntimeException e) {
            events.leave();
            Entered.leave(new Resource[] {this, first, second}, entered);
            throw e;
        }
    }

    void end(Memory first, Memory second, Entered waits) {
        waits.leave();
        if (second != null) {
            second.leave();
        }
        if (first != null) {
            first.leave();
        }
        leave();
    }

    /** Whether to ask the driver for a command's event. */
    boolean asksForEvent(boolean wanted) {
        return wanted || cancellation.needsEvents();
    }

    /** Takes over a command's event or 0, and returns it if it is wanted. */
    Event event(long eventId, boolean wanted) {
        if (eventId == 0) {
            return null;
        }
        Event event = new Event(context, handle, eventId);
        boolean returned = false;
        try {
            if (cancellation.holdsEvents) {
                cancellation.hold(event);
                cancellation.check(event, "because a command that it waited for failed");
            }
            returned = wanted;
            return wanted ? event : null;
        } finally {
            if (!returned) {
                event.handle.releaseQuietly(false);
            }
        }
    }

    RuntimeException commandFailure(DriverException e, String details) {
        return commandFailure(e, details, null);
    }

    /** Drivers that allocate on first use report a lack of memory from a command. */
    RuntimeException commandFailure(DriverException e, String details, Kernel launched) {
        Kernel earlier = suspect;
        if (e.status == Status.INVALID_KERNEL_ARGS && earlier != null && earlier != launched) {
            return e.in(
                    dialect,
                    details + "; the cause may be an earlier launch of " + earlier + Explain.unsetArguments(earlier));
        }
        return e.in(dialect, Status.isOutOfMemory(e.status) ? details + Explain.memoryInUse(context) : details);
    }

    @Override
    long queryNumber(int name) throws DriverException {
        return Cl.clGetCommandQueueInfoNumber(id, name);
    }

    @Override
    byte[] queryBytes(int name) throws DriverException {
        return Cl.clGetCommandQueueInfo(id, name);
    }
}
