package com.nativelibs4java.opencl;

import java.util.EnumSet;
import org.bridj.Pointer;
import org.ferrocl.Event;
import org.ferrocl.Queue;

/** A command queue of one device. Several threads may share it. */
public class CLQueue extends CLAbstractEntity {
    private final CLContext context;
    private final CLDevice device;
    private volatile Queue queue;

    CLQueue(CLContext context, CLDevice device, long properties) {
        this(context, device, Queue.create(context.resource(), device.resource(), properties));
    }

    private CLQueue(CLContext context, CLDevice device, Queue queue) {
        super(queue.id());
        this.context = context;
        this.device = device;
        this.queue = queue;
    }

    @Override
    Queue resource() {
        return queue;
    }

    public CLContext getContext() {
        return context;
    }

    public CLDevice getDevice() {
        return device;
    }

    @InfoName("CL_QUEUE_PROPERTIES")
    public EnumSet<CLDevice.QueueProperties> getProperties() {
        return CLDevice.QueueProperties.getEnumSet(infos.getLong(this, 0x1093));
    }

    public boolean isOutOfOrder() {
        return getProperties().contains(CLDevice.QueueProperties.OutOfOrderExecModeEnable);
    }

    /** Changes a property for the commands that follow, once those so far are complete. */
    public synchronized void setProperty(CLDevice.QueueProperties property, boolean enabled) {
        long bits = CLDevice.QueueProperties.getValue(getProperties());
        long changed = enabled ? bits | property.value() : bits & ~property.value();
        if (changed != bits) {
            // Only OpenCL 1.0 can change a queue. The collector releases the old one, which another thread may be
            // using.
            Queue replacement = Queue.create(context.resource(), device.resource(), changed);
            queue.finish();
            queue = replacement;
        }
    }

    /** Waits until all commands so far are complete. */
    public void finish() {
        queue.finish();
    }

    /** Sends all commands so far to the device. */
    public void flush() {
        queue.flush();
    }

    /** Holds later commands back until the events are complete. */
    public void enqueueWaitForEvents(CLEvent... eventsToWaitFor) {
        Event[] waits = CLEvent.waits(eventsToWaitFor);
        if (waits != null) {
            queue.barrier(waits, false);
        }
    }

    /**
     * Holds later commands back for the events, or if there are none, for all earlier commands. No event before 1.2.
     */
    public CLEvent enqueueBarrier(CLEvent... eventsToWaitFor) {
        boolean wanted =
                CLEvent.wanted(eventsToWaitFor) && context.getPlatform().has("1.2");
        return CLEvent.of(this, queue.barrier(CLEvent.waits(eventsToWaitFor), wanted));
    }

    /** A command that is complete when the events are, or if there are none, all earlier commands. */
    public CLEvent enqueueMarker(CLEvent... eventsToWaitFor) {
        Event[] waits = CLEvent.waits(eventsToWaitFor);
        if (waits != null) {
            context.getPlatform().require("1.2", "A marker that waits for events");
        }
        return CLEvent.wanted(eventsToWaitFor) ? CLEvent.of(this, queue.marker(waits)) : null;
    }

    /** Moves memory objects to this queue's device, or to the host, ahead of their use. */
    public CLEvent enqueueMigrateMemObjects(
            CLMem[] objects, EnumSet<CLMem.Migration> flags, CLEvent... eventsToWaitFor) {
        context.getPlatform().require("1.2", "enqueueMigrateMemObjects");
        return CLEvent.of(
                this,
                queue.migrate(
                        CLMem.resources(objects),
                        CLMem.Migration.getValue(flags),
                        CLEvent.waits(eventsToWaitFor),
                        CLEvent.wanted(eventsToWaitFor)));
    }

    /** Takes the objects from OpenGL, which must have finished with them. */
    public CLEvent enqueueAcquireGLObjects(CLMem[] objects, CLEvent... eventsToWaitFor) {
        return shareWithGl(true, objects, eventsToWaitFor);
    }

    /** Gives the objects back to OpenGL. */
    public CLEvent enqueueReleaseGLObjects(CLMem[] objects, CLEvent... eventsToWaitFor) {
        return shareWithGl(false, objects, eventsToWaitFor);
    }

    private CLEvent shareWithGl(boolean acquire, CLMem[] objects, CLEvent[] events) {
        return CLEvent.of(
                this,
                queue.shareWithGl(acquire, CLMem.resources(objects), CLEvent.waits(events), CLEvent.wanted(events)));
    }

    /** A queue has one wrapper. Its handle says nothing: {@link #setProperty} frees that for another queue. */
    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }

    /** Host code in place of a kernel. JavaCL declares this type, and has no command that takes it. */
    public interface NativeKernel {
        @SuppressWarnings("rawtypes") // JavaCL's signature.
        void execute(Pointer[] buffers);
    }
}
