package com.jogamp.opencl.gl;

import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLImage3d;
import com.jogamp.opengl.GLContext;
import java.nio.Buffer;

/**
 * One level of a 3D OpenGL texture, as OpenCL sees it.
 *
 * @param <B> the type of the host buffer
 */
public class CLGLTexture3d<B extends Buffer> extends CLImage3d<B> implements CLGLObject, CLGLTexture {
    /** The name that OpenGL knows it by. */
    public final int GLID;

    public final int target;
    public final int mipMapLevel;

    CLGLTexture3d(CLContext context, B directBuffer, SharedImage image, int target, int mipLevel, int glid, int flags) {
        super(context, directBuffer, image.format, image.width, image.height, image.depth, image.memory, flags);
        this.target = target;
        mipMapLevel = mipLevel;
        GLID = glid;
    }

    @Override
    public int getGLObjectID() {
        return GLID;
    }

    @Override
    public int getTextureTarget() {
        return target;
    }

    @Override
    public int getMipMapLevel() {
        return mipMapLevel;
    }

    @Override
    public GLObjectType getGLObjectType() {
        return GLObjectType.GL_OBJECT_TEXTURE3D;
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
