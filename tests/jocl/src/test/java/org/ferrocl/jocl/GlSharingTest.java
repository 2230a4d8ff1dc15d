package org.ferrocl.jocl;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.common.nio.PointerBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLException.CLInvalidGLObjectException;
import com.jogamp.opencl.CLException.CLInvalidMemObjectException;
import com.jogamp.opencl.CLImageFormat;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLPlatform;
import com.jogamp.opencl.gl.CLGLBuffer;
import com.jogamp.opencl.gl.CLGLContext;
import com.jogamp.opencl.gl.CLGLImage2d;
import com.jogamp.opencl.gl.CLGLObject;
import com.jogamp.opencl.gl.CLGLTexture2d;
import com.jogamp.opencl.gl.CLGLTexture3d;
import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.gl.CLGL;
import com.jogamp.opengl.GL;
import com.jogamp.opengl.GL2ES2;
import com.jogamp.opengl.GLContext;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import jogamp.opengl.egl.EGLContext;
import jogamp.opengl.windows.wgl.WindowsWGLContext;
import jogamp.opengl.x11.glx.X11GLXContext;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.Fork;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Test;

/** Sharing with OpenGL, on the test driver, where ordinary buffers and images stand for OpenGL's. */
class GlSharingTest {
    @Test
    void onTheTestDriver() {
        assertTrue(Fork.of(Program.class).withTestDriver().succeed().contains("done"));
    }

    static final class Program {
        public static void main(String[] arguments) throws Exception {
            TestDriver.poseWithGlSharing();
            TestDriver.record();
            namesTheGlContext(X11GLXContext.class, CLGL.CL_GLX_DISPLAY_KHR, PosedGlContext.DISPLAY);
            namesTheGlContext(EGLContext.class, CLGL.CL_EGL_DISPLAY_KHR, PosedGlContext.DISPLAY);
            namesTheGlContext(WindowsWGLContext.class, CLGL.CL_WGL_HDC_KHR, PosedGlContext.SURFACE);

            GLContext stale = PosedGlContext.current(X11GLXContext.class);
            GLContext gl = PosedGlContext.current(X11GLXContext.class);
            assertRefused(IllegalArgumentException.class, () -> CLGLContext.create(stale), "not current");
            try (CLGLContext context = CLGLContext.create(gl)) {
                assertSame(gl, context.getGLContext());
                CLCommandQueue queue = context.getMaxFlopsDevice().createCommandQueue();
                sharesBuffers(context, queue);
                sharesImages(context, queue);
                acquiresAndReleases(context, queue);
            }
            Eventually.afterCollection(
                    "nothing is left", () -> TestDriver.live().isEmpty());
            System.out.println("done");
        }

        private static void namesTheGlContext(Class<? extends GLContext> system, long key, long value)
                throws Exception {
            CLDevice device = CLPlatform.getDefault().listCLDevices(CLDevice.Type.ALL)[0];
            try (CLGLContext context = CLGLContext.create(PosedGlContext.current(system), device)) {
                assertSame(context, device.getContext());
                assertEquals(
                        List.of(
                                (long) CLGL.CL_GL_CONTEXT_KHR,
                                PosedGlContext.CONTEXT,
                                key,
                                value,
                                (long) CL.CL_CONTEXT_PLATFORM,
                                context.getPlatform().ID),
                        TestDriver.recorded("clCreateContext").get(0).longs("properties"));
            }
        }

        private static void sharesBuffers(CLGLContext context, CLCommandQueue queue) {
            byte[] data = OnDevice.noise(4096, 1);
            CLGLBuffer<?> shared = context.createFromGLBuffer(5, 1024, Mem.READ_WRITE);
            assertEquals(1024, shared.getCLSize());
            shared.updateSize();
            assertEquals(4096, shared.getCLSize());
            CLGLBuffer<ByteBuffer> twin = shared.cloneWith(OnDevice.direct(4096));
            queue.putAcquireGLObject(shared)
                    .putWriteBuffer(shared, 0, 4096, data)
                    .putReadBuffer(twin, true)
                    .putReleaseGLObject(twin)
                    .finish();
            assertArrayEquals(data, OnDevice.bytesOf(twin.getBuffer()));
            assertEquals(5, twin.getGLObjectID());
            assertEquals(List.of(shared), context.getMemoryObjects());
            twin.release();
            assertRefused(CLInvalidMemObjectException.class, () -> queue.putAcquireGLObject(shared), "released");
            assertRefused(CLInvalidGLObjectException.class, () -> context.createFromGLBuffer(0, 16), "buffer 0");
            assertThrows(IllegalArgumentException.class, () -> context.createFromGLBuffer(5, 16, Mem.COPY_BUFFER));
        }

        private static void sharesImages(CLGLContext context, CLCommandQueue queue) {
            byte[] pixels = OnDevice.noise(8 * 6 * 4, 2);
            TestDriver.defineGlObject(7, 8, 6, 4);
            CLGLTexture2d<ByteBuffer> texture =
                    context.createFromGLTexture2d(OnDevice.direct(pixels), GL.GL_TEXTURE_2D, 7, 0);
            CLGLImage2d<ByteBuffer> screen = context.createFromGLRenderbuffer(OnDevice.direct(pixels.length), 7);
            CLGLTexture3d<?> volume = context.createFromGLTexture3d(GL2ES2.GL_TEXTURE_3D, 7, 1, Mem.READ_ONLY);
            assertEquals(
                    List.of(4, 3, 2, 1, 7),
                    List.of(
                            volume.width,
                            volume.height,
                            volume.depth,
                            volume.getMipMapLevel(),
                            volume.getGLObjectID()));
            assertEquals(GL.GL_TEXTURE_2D, texture.getTextureTarget());
            assertEquals(CLMemory.GLObjectType.GL_OBJECT_RENDERBUFFER, screen.getGLObjectType());
            assertEquals(
                    new CLImageFormat(CLImageFormat.ChannelOrder.RGBA, CLImageFormat.ChannelType.UNORM_INT8),
                    screen.getFormat());
            queue.putAcquireGLObjects(texture, screen, null, null)
                    .putWriteImage(texture, false)
                    .putCopyImage(texture, screen)
                    .putReadImage(screen, true)
                    .putReleaseGLObjects(texture, screen, null, null);
            assertArrayEquals(pixels, OnDevice.bytesOf(screen.getBuffer()));
        }

        private static Overloads passing(CLCommandQueue queue, String function, CLGLObject... objects) {
            List<Long> handles = Stream.of(objects).map(CLGLObject::getID).toList();
            return new Overloads(
                    queue,
                    null,
                    TestDriver::record,
                    () -> assertEquals(
                            handles, TestDriver.recorded(function).get(0).longs("mem_objects")));
        }

        private static void acquiresAndReleases(CLGLContext context, CLCommandQueue queue) {
            CLGLObject a = context.createFromGLBuffer(1, 4096);
            CLGLObject b = context.createFromGLRenderbuffer(2);
            CLGLObject c = context.createFromGLTexture2d(GL.GL_TEXTURE_2D, 3, 0);
            PointerBuffer handles =
                    PointerBuffer.allocateDirect(2).put(0, c.getID()).put(1, a.getID());
            String acquire = "clEnqueueAcquireGLObjects";
            String release = "clEnqueueReleaseGLObjects";
            passing(queue, acquire, a)
                    .plain(() -> queue.putAcquireGLObject(a))
                    .withEvent(e -> queue.putAcquireGLObject(a, e))
                    .withCondition((w, e) -> queue.putAcquireGLObject(a, w, e));
            passing(queue, release, a)
                    .plain(() -> queue.putReleaseGLObject(a))
                    .withEvent(e -> queue.putReleaseGLObject(a, e))
                    .withCondition((w, e) -> queue.putReleaseGLObject(a, w, e));
            passing(queue, acquire, a, b).withCondition((w, e) -> queue.putAcquireGLObjects(a, b, w, e));
            passing(queue, release, a, b).withCondition((w, e) -> queue.putReleaseGLObjects(a, b, w, e));
            passing(queue, acquire, a, b, c).withCondition((w, e) -> queue.putAcquireGLObjects(a, b, c, w, e));
            passing(queue, release, a, b, c).withCondition((w, e) -> queue.putReleaseGLObjects(a, b, c, w, e));
            passing(queue, acquire, c, a).withCondition((w, e) -> queue.putAcquireGLObjects(handles, w, e));
            passing(queue, release, c, a).withCondition((w, e) -> queue.putReleaseGLObjects(handles, w, e));
        }
    }
}
