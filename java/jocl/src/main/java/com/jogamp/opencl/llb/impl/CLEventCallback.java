package com.jogamp.opencl.llb.impl;

/** The listener of {@code clSetEventCallback}. */
public interface CLEventCallback {
    /** Called once, with the status that was waited for, or a negative one if the command failed. */
    void eventStateChanged(long event, int status);
}
