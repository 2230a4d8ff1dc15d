package com.nativelibs4java.opencl;

import org.ferrocl.Event;

/** An event that the program itself ends. */
public class CLUserEvent extends CLEvent {
    CLUserEvent(Event event) {
        super(null, event);
    }

    /** Ends the event, once: with 0 if all is well, or else with a negative error code. */
    public void setStatus(int status) {
        resource().setStatus(status);
    }

    public void setComplete() {
        setStatus(Event.COMPLETE);
    }
}
