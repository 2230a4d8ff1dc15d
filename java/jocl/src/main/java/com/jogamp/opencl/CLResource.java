package com.jogamp.opencl;

/** Something that holds OpenCL resources until it is released. */
public interface CLResource {
    /** Gives the resources back. */
    void release();

    boolean isReleased();
}
