package com.jogamp.opencl.gl;

import com.jogamp.opencl.CLMemory;
import com.jogamp.opengl.GLContext;

/** A memory object whose storage is OpenGL's. Acquire it on a queue before commands use it, and release it after. */
public interface CLGLObject {
    /** The name that OpenGL knows it by. */
    int getGLObjectID();

    /** The OpenCL handle. */
    long getID();

    CLMemory.GLObjectType getGLObjectType();

    CLGLContext getContext();

    GLContext getGLContext();
}
