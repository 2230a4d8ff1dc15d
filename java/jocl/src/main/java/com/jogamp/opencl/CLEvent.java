package com.jogamp.opencl;

import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.CL12;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import org.ferrocl.Event;

/** The progress of a command. An event outlives its queue and context, and is released when it is dropped. */
public class CLEvent extends CLObjectResource {
    final Event core;

    CLEvent(CLContext context, Event core) {
        super(context, core);
        this.core = core;
    }

    /** Has {@code callback} told, once, when the command completes or fails. It may block and call OpenCL. */
    public void registerCallback(CLEventListener callback) {
        Objects.requireNonNull(callback, "the listener is null");
        core.onStatus(Event.COMPLETE, new IntConsumer() {
            @Override
            public void accept(int status) {
                callback.eventStateChanged(CLEvent.this, status);
            }
        });
    }

    /**
     * Flushes the command's queue, and returns a future that completes with this event when the command does, or with a
     * {@link CLException} if it fails.
     *
     * <p>A FerroCL extension.
     */
    public CompletableFuture<CLEvent> toFuture() {
        return core.toFuture(this);
    }

    public ExecutionStatus getStatus() {
        return ExecutionStatus.valueOf(getStatusCode());
    }

    /** Whether the command has ended well. */
    public boolean isComplete() {
        return getStatusCode() == Event.COMPLETE;
    }

    /** The {@link ExecutionStatus#STATUS}, or for a failed command, its error code. */
    public int getStatusCode() {
        return core.status();
    }

    public CommandType getType() {
        return CommandType.valueOf((int) core.number(CL.CL_EVENT_COMMAND_TYPE));
    }

    /** A time of a complete command in nanoseconds, if its queue is in {@link CLCommandQueue.Mode#PROFILING_MODE}. */
    public long getProfilingInfo(ProfilingCommand command) {
        return core.profilingInfo().number(command.COMMAND);
    }

    @Override
    public String toString() {
        String state = isReleased() ? " released" : " name: " + getType() + " status: " + getStatus();
        return getClass().getSimpleName() + " [id: " + ID + state + "]";
    }

    /** The moments of a command that are timed. */
    public enum ProfilingCommand {
        QUEUED(CL.CL_PROFILING_COMMAND_QUEUED),
        SUBMIT(CL.CL_PROFILING_COMMAND_SUBMIT),
        START(CL.CL_PROFILING_COMMAND_START),
        END(CL.CL_PROFILING_COMMAND_END);

        /** The OpenCL value. */
        public final int COMMAND;

        ProfilingCommand(int value) {
            COMMAND = value;
        }

        /** The constant for an OpenCL value, or null. */
        public static ProfilingCommand valueOf(int value) {
            return Constants.find(values(), constant -> constant.COMMAND == value);
        }
    }

    /** How far a command has come. */
    public enum ExecutionStatus {
        QUEUED(CL.CL_QUEUED),
        SUBMITTED(CL.CL_SUBMITTED),
        RUNNING(CL.CL_RUNNING),
        COMPLETE(CL.CL_COMPLETE),
        ERROR(-1);

        /** The OpenCL value. */
        public final int STATUS;

        ExecutionStatus(int value) {
            STATUS = value;
        }

        /** The constant for an OpenCL value, which is {@link #ERROR} for any negative one, or null. */
        public static ExecutionStatus valueOf(int status) {
            return Constants.find(values(), constant -> constant.STATUS == Math.max(status, ERROR.STATUS));
        }
    }

    /** The kinds of command. The two fills are FerroCL extensions. */
    public enum CommandType {
        NDRANGE_KERNEL(CL.CL_COMMAND_NDRANGE_KERNEL),
        TASK(CL.CL_COMMAND_TASK),
        NATIVE_KERNEL(CL.CL_COMMAND_NATIVE_KERNEL),
        READ_BUFFER(CL.CL_COMMAND_READ_BUFFER),
        WRITE_BUFFER(CL.CL_COMMAND_WRITE_BUFFER),
        COPY_BUFFER(CL.CL_COMMAND_COPY_BUFFER),
        READ_IMAGE(CL.CL_COMMAND_READ_IMAGE),
        WRITE_IMAGE(CL.CL_COMMAND_WRITE_IMAGE),
        COPY_IMAGE(CL.CL_COMMAND_COPY_IMAGE),
        COPY_BUFFER_TO_IMAGE(CL.CL_COMMAND_COPY_BUFFER_TO_IMAGE),
        COPY_IMAGE_TO_BUFFER(CL.CL_COMMAND_COPY_IMAGE_TO_BUFFER),
        MAP_BUFFER(CL.CL_COMMAND_MAP_BUFFER),
        MAP_IMAGE(CL.CL_COMMAND_MAP_IMAGE),
        UNMAP_MEM_OBJECT(CL.CL_COMMAND_UNMAP_MEM_OBJECT),
        MARKER(CL.CL_COMMAND_MARKER),
        READ_BUFFER_RECT(CL.CL_COMMAND_READ_BUFFER_RECT),
        WRITE_BUFFER_RECT(CL.CL_COMMAND_WRITE_BUFFER_RECT),
        COPY_BUFFER_RECT(CL.CL_COMMAND_COPY_BUFFER_RECT),
        USER(CL.CL_COMMAND_USER),
        ACQUIRE_GL_OBJECTS(CL.CL_COMMAND_ACQUIRE_GL_OBJECTS),
        RELEASE_GL_OBJECTS(CL.CL_COMMAND_RELEASE_GL_OBJECTS),
        GL_FENCE_SYNC_OBJECT_KHR(CL.CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR),
        FILL_BUFFER(CL12.CL_COMMAND_FILL_BUFFER),
        FILL_IMAGE(CL12.CL_COMMAND_FILL_IMAGE);

        /** The OpenCL value. */
        public final int TYPE;

        CommandType(int value) {
            TYPE = value;
        }

        /** The constant for an OpenCL value, or null. */
        public static CommandType valueOf(int value) {
            return Constants.find(values(), constant -> constant.TYPE == value);
        }
    }
}
