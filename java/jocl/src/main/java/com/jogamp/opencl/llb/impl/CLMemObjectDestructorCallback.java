package com.jogamp.opencl.llb.impl;

/** The listener of {@code clSetMemObjectDestructorCallback}. */
public interface CLMemObjectDestructorCallback {
    /** Called once, when the driver destroys the object. The handle is no longer valid. */
    void memoryDeallocated(long memory);
}
