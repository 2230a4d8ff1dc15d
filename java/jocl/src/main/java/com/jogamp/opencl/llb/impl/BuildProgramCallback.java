package com.jogamp.opencl.llb.impl;

/** The listener of {@code clBuildProgram}. */
public interface BuildProgramCallback {
    /** Called once, when the build has succeeded or failed. */
    void buildFinished(long program);
}
