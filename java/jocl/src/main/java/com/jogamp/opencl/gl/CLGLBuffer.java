package com.jogamp.opencl.gl;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.llb.CL;
import com.jogamp.opengl.GLContext;
import java.nio.Buffer;
import org.ferrocl.Memory;

/**
 * An OpenGL buffer, as OpenCL sees it.
 *
 * @param <B> the type of the host buffer
 */
public final class CLGLBuffer<B extends Buffer> extends CLBuffer<B> implements CLGLObject {
    /** The name that OpenGL knows it by. */
    public final int GLID;

    private final Memory memory;

    CLGLBuffer(CLContext context, B directBuffer, Memory memory, int glObject, long size, int flags) {
        super(context, directBuffer, memory, flags);
        this.memory = memory;
        this.size = size;
        GLID = glObject;
        initCLCapacity();
    }

    /** Asks the driver for the size again. */
    public void updateSize() {
        size = memory.number(CL.CL_MEM_SIZE);
        initCLCapacity();
    }

    @Override
    public int getGLObjectID() {
        return GLID;
    }

    @Override
    public GLObjectType getGLObjectType() {
        return GLObjectType.GL_OBJECT_BUFFER;
    }

    @Override
    public CLGLContext getContext() {
        return (CLGLContext) context;
    }

    @Override
    public GLContext getGLContext() {
        return getContext().getGLContext();
    }

    @Override
    public <T extends Buffer> CLGLBuffer<T> cloneWith(T directBuffer) {
        return new CLGLBuffer<>(context, directBuffer, memory, GLID, size, FLAGS);
    }

    @Override
    public String toString() {
        return "CLGLBuffer [id: " + ID + " glID: " + GLID + "]";
    }
}
