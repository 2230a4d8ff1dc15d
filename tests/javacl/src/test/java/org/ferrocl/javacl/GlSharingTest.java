package org.ferrocl.javacl;

import static org.ferrocl.javacl.OnDevice.USAGE;
import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLDevice;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLException;
import com.nativelibs4java.opencl.CLImage2D;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLPlatform.ContextProperties;
import com.nativelibs4java.opencl.CLQueue;
import com.nativelibs4java.opencl.JavaCL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.bridj.Pointer;
import org.ferrocl.testing.DriverCall;
import org.ferrocl.testing.Fork;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sharing, with the test driver's pretended OpenGL. */
class GlSharingTest {
    private static final long GL_CONTEXT = 0x1234;
    private static final long DISPLAY = 0x5678;

    private static Fork withGl(String... scenarios) {
        return Scenario.of(GlSharingTest.class, scenarios).withTestDriver().env("FERROCL_TEST_DRIVER", "gl");
    }

    @Test
    void glObjectsAreShared() {
        withGl("objects", "noCurrentContext").succeed();
    }

    static void objects() {
        CLDevice device = JavaCL.getBestDevice();
        CLContext context = JavaCL.createContext(Map.of(ContextProperties.GLContext, GL_CONTEXT), device);
        CLQueue queue = context.createDefaultQueue();
        assertEquals(device, context.guessCurrentGLDevice());
        TestDriver.defineGlObject(3, 8, 1, 1);
        CLBuffer<Integer> vertices = context.createBufferFromGLBuffer(USAGE, 3).asCLIntBuffer();

        TestDriver.record();
        CLImage2D face = context.createImage2DFromGLTexture2D(USAGE, CLContext.GLTextureTarget.CubeMapNegativeY, 4, 2);
        DriverCall call = TestDriver.recorded("clCreateFromGLTexture2D").get(0);
        assertEquals(
                List.of(0x8518L, 2L, 4L), List.of(call.value("target"), call.value("miplevel"), call.value("texture")));

        CLMem[] shared = {vertices, face};
        CLEvent acquired = queue.enqueueAcquireGLObjects(shared);
        assertEquals(
                2,
                TestDriver.recorded("clEnqueueAcquireGLObjects")
                        .get(0)
                        .longs("mem_objects")
                        .size());
        vertices.write(queue, Pointer.pointerToInts(5, 6, 7), true, acquired);
        assertArrayEquals(new int[] {5, 6}, vertices.read(queue).getInts());
        queue.enqueueReleaseGLObjects(shared).waitFor();

        face.release();
        assertRefused(CLException.InvalidMemObject.class, () -> queue.enqueueAcquireGLObjects(shared), "released");
        assertRefused(CLException.InvalidGLObject.class, () -> context.createBufferFromGLBuffer(USAGE, 0), "buffer 0");
    }

    static void noCurrentContext() {
        assertRefused(
                UnsupportedOperationException.class,
                JavaCL::createContextFromCurrentGL,
                "No OpenGL context is current");
    }

    @ParameterizedTest
    @CsvSource({"libGL.so.1, glX, 0x200A", "libEGL.so.1, egl, 0x2009"})
    @EnabledOnOs(OS.LINUX)
    void theCurrentContextIsFound(String library, String prefix, long displayProperty, @TempDir Path folder)
            throws Exception {
        Path source = Files.writeString(
                folder.resolve("gl.c"),
                "long %1$sGetCurrentContext(void) { return %2$d; } long %1$sGetCurrentDisplay(void) { return %3$d; }"
                        .formatted(prefix, GL_CONTEXT, DISPLAY));
        String built = folder.resolve(library).toString();
        Process compiler = new ProcessBuilder(
                        "cc", "-shared", "-fPIC", "-Wl,-soname," + library, "-o", built, source.toString())
                .inheritIO()
                .start();
        assertEquals(0, compiler.waitFor());
        withGl("currentContext")
                .options("-Dgl=" + built, "-Ddisplay=" + displayProperty)
                .succeed();
    }

    static void currentContext() {
        System.load(System.getProperty("gl"));
        TestDriver.record();
        CLContext context = JavaCL.createContextFromCurrentGL();
        List<Long> properties = TestDriver.recorded("clCreateContext").get(0).longs("properties");
        assertEquals(
                List.of(ContextProperties.GLContext.value(), GL_CONTEXT, Long.getLong("display"), DISPLAY),
                properties.subList(0, 4));
        assertEquals(context.getDevices()[0], context.guessCurrentGLDevice());
    }
}
