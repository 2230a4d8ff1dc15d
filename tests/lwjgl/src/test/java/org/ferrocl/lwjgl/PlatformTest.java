package org.ferrocl.lwjgl;

import static org.ferrocl.lwjgl.Rig.bytes;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lwjgl.opencl.CL12.clEnqueueFillBuffer;

import org.ferrocl.testing.Fork;
import org.junit.jupiter.api.Test;
import org.lwjgl.opencl.OpenCLException;

/** What needs another platform than the one here. */
class PlatformTest {
    @Test
    void aFunctionThatThePlatformLacksIsRefused() {
        String output = Natives.OURS
                .fork(FillOnOldPlatform.class)
                .withTestDriver()
                .env("FERROCL_TEST_DRIVER", "version 1 1")
                .succeed();

        assertTrue(output.contains("clEnqueueFillBuffer needs OpenCL 1.2, and the platform has 1.1"), output);
    }

    @Test
    void withoutALoaderTheLogSaysWhatWasTried() {
        Fork.Result result = Natives.OURS
                .fork(Saxpy.class)
                .env("FERROCL_OPENCL", "/absent/libOpenCL.so")
                .run();

        assertEquals(1, result.exitCode());
        assertTrue(result.output().contains("Tried /absent/libOpenCL.so"), result.output());
        assertTrue(result.output().contains("LWJGLException: Could not locate OpenCL library"), result.output());
    }

    static final class FillOnOldPlatform {
        private FillOnOldPlatform() {}

        public static void main(String[] args) {
            try (Rig rig = new Rig()) {
                clEnqueueFillBuffer(rig.queue, rig.buffer(1), bytes("1234"), 0, 4, null, null);
            } catch (OpenCLException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
