package com.nativelibs4java.opencl;

import com.nativelibs4java.util.EnumValues;
import com.nativelibs4java.util.ValuedEnum;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.ferrocl.Event;

/** The progress of a command. It outlives its queue and context. */
public class CLEvent extends CLAbstractEntity {
    /** Among the events that a command waits for, says that the command's own event is not wanted. */
    public static final CLEvent FIRE_AND_FORGET = new CLEvent(null, null);

    protected static CLInfoGetter profilingInfos = CLInfoGetter.PROFILING;

    private final CLQueue queue;
    private final Event event;

    CLEvent(CLQueue queue, Event event) {
        super(event == null ? 0 : event.id());
        this.queue = queue;
        this.event = event;
    }

    static CLEvent of(CLQueue queue, Event event) {
        return event == null ? null : new CLEvent(queue, event);
    }

    /** The wait list of a command. */
    static Event[] waits(CLEvent[] events) {
        Event[] waits = null;
        for (int i = 0; events != null && i < events.length; i++) {
            if (events[i] != null && events[i].event != null) {
                waits = waits == null ? new Event[events.length] : waits;
                waits[i] = events[i].event;
            }
        }
        return waits;
    }

    /** Whether a command that does not block returns its event. */
    static boolean wanted(CLEvent[] events) {
        for (int i = 0; events != null && i < events.length; i++) {
            if (events[i] != null && events[i].event == null) {
                return false;
            }
        }
        return events != null;
    }

    @Override
    Event resource() {
        if (event == null) {
            throw new IllegalStateException("FIRE_AND_FORGET is the event of no command");
        }
        return event;
    }

    /** The command's queue; null for a user event. */
    public CLQueue getQueue() {
        return queue;
    }

    /** Waits for the command, and throws if it failed. */
    public void waitFor() {
        Event.waitFor(event);
    }

    /** Waits for all of the events, and throws if one of the commands failed. */
    public static void waitFor(CLEvent... events) {
        Event.waitFor(waits(events));
    }

    /** As {@link #setCallback}, for the command's end. */
    public void setCompletionCallback(EventCallback callback) {
        setCallback(Event.COMPLETE, callback);
    }

    /** Calls back once, when the command reaches this status or fails. The callback may block and call OpenCL. */
    public void setCallback(int status, EventCallback callback) {
        resource().onStatus(status, callback::callback);
    }

    /** Runs the action on another thread once the command is complete. The JVM does not exit before. */
    public void invokeUponCompletion(Runnable action) {
        invokeUponCompletion(action, this);
    }

    /** Runs the action on another thread once the events are complete. The JVM does not exit before. */
    public static void invokeUponCompletion(Runnable action, CLEvent... events) {
        List<CompletableFuture<?>> futures = new ArrayList<>();
        for (CLEvent event : events) {
            if (event != null && event.event != null) {
                futures.add(event.toFuture());
            }
        }
        Continuations.run(action, CompletableFuture.allOf(futures.toArray(new CompletableFuture<?>[0])));
    }

    /** FerroCL's addition: completes with this event when the command does, or exceptionally if that fails. */
    public CompletableFuture<CLEvent> toFuture() {
        return resource().toFuture(this);
    }

    /** Throws the command's error if it failed. */
    public CommandExecutionStatus getCommandExecutionStatus() {
        int status = getCommandExecutionStatusValue();
        if (status < 0) {
            throw CLException.of(status, event + " ended with " + CLException.errorString(status));
        }
        return CommandExecutionStatus.getEnum(status);
    }

    /** The value of a {@link CommandExecutionStatus}, or a negative error code. */
    @InfoName("CL_EVENT_COMMAND_EXECUTION_STATUS")
    public int getCommandExecutionStatusValue() {
        return resource().status();
    }

    /** Null for user events and for the commands of OpenCL 1.1 and later. */
    @InfoName("CL_EVENT_COMMAND_TYPE")
    public CommandType getCommandType() {
        return CommandType.getEnum(infos.getLong(this, 0x11D1));
    }

    @InfoName("CL_PROFILING_COMMAND_QUEUED")
    public long getProfilingCommandQueued() {
        return profilingInfos.getLong(this, 0x1280);
    }

    @InfoName("CL_PROFILING_COMMAND_SUBMIT")
    public long getProfilingCommandSubmit() {
        return profilingInfos.getLong(this, 0x1281);
    }

    @InfoName("CL_PROFILING_COMMAND_START")
    public long getProfilingCommandStart() {
        return profilingInfos.getLong(this, 0x1282);
    }

    @InfoName("CL_PROFILING_COMMAND_END")
    public long getProfilingCommandEnd() {
        return profilingInfos.getLong(this, 0x1283);
    }

    @Override
    public String toString() {
        if (event == null) {
            return "FIRE_AND_FORGET";
        }
        return event.isReleased() ? "Event {released}" : "Event {commandType: " + getCommandType() + "}";
    }

    /** Hears of a command's progress. */
    public interface EventCallback {
        /** {@code executionStatus} is negative if the command failed. */
        void callback(int executionStatus);
    }

    /** How far a command has come. */
    public enum CommandExecutionStatus implements ValuedEnum {
        Queued(3),
        Submitted(2),
        Running(1),
        Complete(0);

        private final long value;

        CommandExecutionStatus(long value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        public static CommandExecutionStatus getEnum(long value) {
            return EnumValues.getEnum(value, CommandExecutionStatus.class);
        }
    }

    /** The commands of OpenCL 1.0. */
    public enum CommandType implements ValuedEnum {
        NDRangeKernel(0x11F0),
        Task(0x11F1),
        NativeKernel(0x11F2),
        ReadBuffer(0x11F3),
        WriteBuffer(0x11F4),
        CopyBuffer(0x11F5),
        ReadImage(0x11F6),
        WriteImage(0x11F7),
        CopyImage(0x11F8),
        CopyBufferToImage(0x11FA),
        CopyImageToBuffer(0x11F9),
        MapBuffer(0x11FB),
        CommandMapImage(0x11FC),
        UnmapMemObject(0x11FD),
        Marker(0x11FE),
        AcquireGLObjects(0x11FF),
        ReleaseGLObjects(0x1200);

        private final long value;

        CommandType(long value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        public static CommandType getEnum(long value) {
            return EnumValues.getEnum(value, CommandType.class);
        }
    }
}
