package com.jogamp.opencl.gl;

import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLImage2d;
import com.jogamp.opencl.CLImageFormat;
import com.jogamp.opengl.GLContext;
import java.nio.Buffer;

/**
 * An OpenGL renderbuffer, as OpenCL sees it.
 *
 * @param <B> the type of the host buffer
 */
public class CLGLImage2d<B extends Buffer> extends CLImage2d<B> implements CLGLObject {
    /** The name that OpenGL knows it by. */
    public final int GLID;

    /** Takes over an image that was shared elsewhere. */
    protected CLGLImage2d(
            CLContext context,
            B directBuffer,
            CLImageFormat format,
            CLImageInfoAccessor accessor,
            int width,
            int height,
            long id,
            int glid,
            int flags) {
        super(context, directBuffer, format, accessor, width, height, id, flags);
        GLID = glid;
    }

    CLGLImage2d(CLContext context, B directBuffer, SharedImage image, int glid, int flags) {
        super(context, directBuffer, image.format, image.width, image.height, image.memory, flags);
        GLID = glid;
    }

    @Override
    public GLObjectType getGLObjectType() {
        return GLObjectType.GL_OBJECT_RENDERBUFFER;
    }

    @Override
    public int getGLObjectID() {
        return GLID;
    }

    @Override
    public CLGLContext getContext() {
        return (CLGLContext) context;
    }

    @Override
    public GLContext getGLContext() {
        return getContext().getGLContext();
    }
}
