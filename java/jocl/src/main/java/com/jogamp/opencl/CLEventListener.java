package com.jogamp.opencl;

/** Hears when an event completes or fails. */
public interface CLEventListener {
    /** Called once. It may block and call OpenCL. A negative {@code status} means that the command failed. */
    void eventStateChanged(CLEvent event, int status);
}
