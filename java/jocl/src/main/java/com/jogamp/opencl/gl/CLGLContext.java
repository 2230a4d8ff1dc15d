package com.jogamp.opencl.gl;

import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLPlatform;
import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.gl.CLGL;
import com.jogamp.opencl.util.CLPlatformFilters;
import com.jogamp.opengl.GLContext;
import java.nio.Buffer;
import org.ferrocl.Allocator;
import org.ferrocl.Memory;

/** A context that shares buffers, renderbuffers and textures with a JOGL context, which must be current to create it. */
public final class CLGLContext extends CLContext {
    private final GLContext glContext;

    private CLGLContext(GLContext glContext, CLPlatform platform, CLDevice[] devices, long types) {
        super(platform, SharingProperties.of(glContext), devices, types);
        this.glContext = glContext;
    }

    /** A context of all devices of the default platform among those that can share. */
    public static CLGLContext create(GLContext glContext) {
        return create(glContext, (CLPlatform) null);
    }

    public static CLGLContext create(GLContext glContext, CLPlatform platform) {
        return create(glContext, platform, CLDevice.Type.ALL);
    }

    public static CLGLContext create(GLContext glContext, CLDevice.Type... deviceTypes) {
        return create(glContext, null, deviceTypes);
    }

    public static CLGLContext create(GLContext glContext, CLPlatform platform, CLDevice.Type... deviceTypes) {
        return new CLGLContext(
                glContext, platform != null ? platform : defaultPlatform(), null, toDeviceBitmap(deviceTypes));
    }

    private static CLPlatform defaultPlatform() {
        CLPlatform sharing = CLPlatform.getDefault(CLPlatformFilters.glSharing());
        return sharing != null ? sharing : CLPlatform.getDefault();
    }

    /** A context of these devices, which belong to it from now on. */
    public static CLGLContext create(GLContext glContext, CLDevice... devices) {
        return new CLGLContext(glContext, platformOf(devices), devices, 0);
    }

    /** Shares an OpenGL buffer of that many bytes. */
    public final CLGLBuffer<?> createFromGLBuffer(int glBuffer, long glBufferSize, Mem... flags) {
        return createFromGLBuffer(null, glBuffer, glBufferSize, flags);
    }

    public final CLGLBuffer<?> createFromGLBuffer(int glBuffer, long glBufferSize, int flags) {
        return createFromGLBuffer(null, glBuffer, glBufferSize, flags);
    }

    /** The same, with a host buffer for transfers. */
    public final <B extends Buffer> CLGLBuffer<B> createFromGLBuffer(
            B directBuffer, int glBuffer, long glBufferSize, Mem... flags) {
        return createFromGLBuffer(directBuffer, glBuffer, glBufferSize, Mem.flagsToInt(flags));
    }

    public final <B extends Buffer> CLGLBuffer<B> createFromGLBuffer(
            B directBuffer, int glBuffer, long glBufferSize, int flags) {
        check(directBuffer, flags);
        Memory memory = Allocator.fromGlBuffer(coreContext(), flags, glBuffer);
        return list(new CLGLBuffer<>(this, directBuffer, memory, glBuffer, glBufferSize, flags));
    }

    /** Shares an OpenGL renderbuffer. */
    public final CLGLImage2d<?> createFromGLRenderbuffer(int glBuffer, Mem... flags) {
        return createFromGLRenderbuffer(null, glBuffer, flags);
    }

    public final CLGLImage2d<?> createFromGLRenderbuffer(int glBuffer, int flags) {
        return createFromGLRenderbuffer(null, glBuffer, flags);
    }

    /** The same, with a host buffer for transfers. */
    public final <B extends Buffer> CLGLImage2d<B> createFromGLRenderbuffer(
            B directBuffer, int glBuffer, Mem... flags) {
        return createFromGLRenderbuffer(directBuffer, glBuffer, Mem.flagsToInt(flags));
    }

    public final <B extends Buffer> CLGLImage2d<B> createFromGLRenderbuffer(B directBuffer, int glBuffer, int flags) {
        check(directBuffer, flags);
        SharedImage image = new SharedImage(Allocator.fromGlRenderbuffer(coreContext(), flags, glBuffer));
        return list(new CLGLImage2d<>(this, directBuffer, image, glBuffer, flags));
    }

    /** Shares one level of a 2D texture, or of a face of a cube map. */
    public final CLGLTexture2d<?> createFromGLTexture2d(int target, int texture, int mipmap, Mem... flags) {
        return createFromGLTexture2d(null, target, texture, mipmap, flags);
    }

    public final CLGLTexture2d<?> createFromGLTexture2d(int target, int texture, int mipmap, int flags) {
        return createFromGLTexture2d(null, target, texture, mipmap, flags);
    }

    /** The same, with a host buffer for transfers. */
    public final <B extends Buffer> CLGLTexture2d<B> createFromGLTexture2d(
            B directBuffer, int target, int texture, int mipmap, Mem... flags) {
        return createFromGLTexture2d(directBuffer, target, texture, mipmap, Mem.flagsToInt(flags));
    }

    public final <B extends Buffer> CLGLTexture2d<B> createFromGLTexture2d(
            B directBuffer, int target, int texture, int mipmap, int flags) {
        check(directBuffer, flags);
        SharedImage image =
                new SharedImage(Allocator.fromGlTexture(coreContext(), flags, false, target, mipmap, texture));
        return list(new CLGLTexture2d<>(this, directBuffer, image, target, mipmap, texture, flags));
    }

    /** Shares one level of a 3D texture. */
    public final CLGLTexture3d<?> createFromGLTexture3d(int target, int texture, int mipmap, Mem... flags) {
        return createFromGLTexture3d(null, target, texture, mipmap, flags);
    }

    public final CLGLTexture3d<?> createFromGLTexture3d(int target, int texture, int mipmap, int flags) {
        return createFromGLTexture3d(null, target, texture, mipmap, flags);
    }

    /** The same, with a host buffer for transfers. */
    public final <B extends Buffer> CLGLTexture3d<B> createFromGLTexture3d(
            B directBuffer, int target, int texture, int mipmap, Mem... flags) {
        return createFromGLTexture3d(directBuffer, target, texture, mipmap, Mem.flagsToInt(flags));
    }

    public final <B extends Buffer> CLGLTexture3d<B> createFromGLTexture3d(
            B directBuffer, int target, int texture, int mipmap, int flags) {
        check(directBuffer, flags);
        SharedImage image =
                new SharedImage(Allocator.fromGlTexture(coreContext(), flags, true, target, mipmap, texture));
        return list(new CLGLTexture3d<>(this, directBuffer, image, target, mipmap, texture, flags));
    }

    private static void check(Buffer directBuffer, int flags) {
        if (directBuffer != null && !directBuffer.isDirect()) {
            throw new IllegalArgumentException("buffer is not a direct buffer");
        } else if ((flags & (CL.CL_MEM_COPY_HOST_PTR | CL.CL_MEM_USE_HOST_PTR)) != 0) {
            throw new IllegalArgumentException("An object that OpenGL owns cannot have COPY_BUFFER or USE_BUFFER");
        }
    }

    @Override
    public CLGL getCL() {
        return (CLGL) super.getCL();
    }

    public GLContext getGLContext() {
        return glContext;
    }

    @Override
    public CLGLContext getContext() {
        return this;
    }
}
