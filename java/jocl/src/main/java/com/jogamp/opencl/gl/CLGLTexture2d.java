package com.jogamp.opencl.gl;

import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLImageFormat;
import java.nio.Buffer;

/**
 * One level of a 2D OpenGL texture, as OpenCL sees it.
 *
 * @param <B> the type of the host buffer
 */
public class CLGLTexture2d<B extends Buffer> extends CLGLImage2d<B> implements CLGLTexture {
    public final int target;
    public final int mipMapLevel;

    /** Takes over a texture that was shared elsewhere. */
    public CLGLTexture2d(
            CLContext context,
            B directBuffer,
            CLImageFormat format,
            CLImageInfoAccessor accessor,
            int target,
            int mipLevel,
            int width,
            int height,
            long id,
            int glid,
            int flags) {
        super(context, directBuffer, format, accessor, width, height, id, glid, flags);
        this.target = target;
        mipMapLevel = mipLevel;
    }

    CLGLTexture2d(CLContext context, B directBuffer, SharedImage image, int target, int mipLevel, int glid, int flags) {
        super(context, directBuffer, image, glid, flags);
        this.target = target;
        mipMapLevel = mipLevel;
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
        return GLObjectType.GL_OBJECT_TEXTURE2D;
    }
}
