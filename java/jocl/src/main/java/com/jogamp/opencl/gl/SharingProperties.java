package com.jogamp.opencl.gl;

import com.jogamp.nativewindow.NativeSurface;
import com.jogamp.opencl.llb.gl.CLGL;
import com.jogamp.opengl.GLContext;
import jogamp.opengl.macosx.cgl.CGL;

/** The context properties that name a JOGL context to OpenCL, for each window system. */
final class SharingProperties {
    private static final long CL_CONTEXT_PROPERTY_USE_CGL_SHAREGROUP_APPLE = 0x10000000;

    private SharingProperties() {}

    static long[] of(GLContext context) {
        if (context == null) {
            throw new IllegalArgumentException("GLContext is null.");
        } else if (!context.isCurrent()) {
            throw new IllegalArgumentException(
                    "GLContext is not current. A context that shares with it must be created on the thread where it is.");
        }
        long handle = context.getHandle();
        NativeSurface surface = context.getGLDrawable().getNativeSurface();
        // JOGL has a package of context classes for each window system.
        String system = context.getClass().getName();
        if (system.startsWith("jogamp.opengl.x11.")) {
            return new long[] {CLGL.CL_GL_CONTEXT_KHR, handle, CLGL.CL_GLX_DISPLAY_KHR, surface.getDisplayHandle()};
        } else if (system.startsWith("jogamp.opengl.egl.")) {
            return new long[] {CLGL.CL_GL_CONTEXT_KHR, handle, CLGL.CL_EGL_DISPLAY_KHR, surface.getDisplayHandle()};
        } else if (system.startsWith("jogamp.opengl.windows.")) {
            return new long[] {CLGL.CL_GL_CONTEXT_KHR, handle, CLGL.CL_WGL_HDC_KHR, surface.getSurfaceHandle()};
        } else if (system.startsWith("jogamp.opengl.macosx.")) {
            return new long[] {
                CL_CONTEXT_PROPERTY_USE_CGL_SHAREGROUP_APPLE, CGL.CGLGetShareGroup(CGL.getCGLContext(handle))
            };
        }
        throw new IllegalArgumentException("OpenCL cannot share with a GLContext of the class " + system);
    }
}
