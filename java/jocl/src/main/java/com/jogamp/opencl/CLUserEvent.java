package com.jogamp.opencl;

import com.jogamp.opencl.CLException.CLInvalidOperationException;
import org.ferrocl.Event;

/** An event that the program ends, for commands to wait on. */
public class CLUserEvent extends CLEvent {
    private CLUserEvent(CLContext context, Event core) {
        super(context, core);
    }

    public static CLUserEvent create(CLContext context) {
        return new CLUserEvent(context, Event.createUser(context.core));
    }

    /** Ends the event, with {@code COMPLETE} or {@code ERROR}. Doing so again is an error unless it changes nothing. */
    public CLUserEvent setStatus(ExecutionStatus status) {
        try {
            core.setStatus(status.STATUS);
        } catch (CLInvalidOperationException e) {
            if (getStatus() != status) {
                throw e;
            }
        }
        return this;
    }

    public CLUserEvent setComplete() {
        return setStatus(ExecutionStatus.COMPLETE);
    }

    @Override
    public CommandType getType() {
        return CommandType.USER;
    }
}
