package org.ferrocl.javacl.differential;

import static com.nativelibs4java.opencl.CLMem.Usage.InputOutput;
import static org.ferrocl.javacl.differential.Transcript.value;

import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLDevice;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLPlatform;
import com.nativelibs4java.opencl.CLQueue;
import com.nativelibs4java.opencl.JavaCL;
import java.util.List;
import java.util.Map;

/** Each kind of shared object, from the test driver's pretended OpenGL. */
final class GlTour {
    private GlTour() {}

    static void run(CLDevice device) {
        CLContext context = JavaCL.createContext(Map.of(CLPlatform.ContextProperties.GLContext, 0x1234L), device);
        CLQueue queue = context.createDefaultQueue();
        for (CLMem shared : List.of(
                context.createBufferFromGLBuffer(InputOutput, 1),
                context.createImage2DFromGLRenderBuffer(InputOutput, 2),
                context.createImage2DFromGLTexture2D(InputOutput, CLContext.GLTextureTarget.Texture2D, 3, 0),
                context.createImage3DFromGLTexture3D(InputOutput, 4, 0))) {
            value(
                    "shared " + shared.getClass().getSimpleName(),
                    () -> List.of(
                            shared.getGLObjectInfo().getType(),
                            shared.getGLObjectInfo().getName()));
            value("acquired and released", () -> shared.releaseGLObject(queue, shared.acquireGLObject(queue)) != null);
        }
        value("no such GL buffer", () -> context.createBufferFromGLBuffer(InputOutput, 0));
        queue.finish();
    }
}
