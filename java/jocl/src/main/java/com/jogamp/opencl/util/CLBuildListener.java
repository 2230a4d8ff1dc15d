package com.jogamp.opencl.util;

import com.jogamp.opencl.CLProgram;

/** Hears when a build has ended, whether or not it succeeded. */
public interface CLBuildListener {
    void buildFinished(CLProgram program);
}
