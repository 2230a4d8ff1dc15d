package org.ferrocl.javacl;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLDevice;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLException;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLPlatform;
import com.nativelibs4java.opencl.JavaCL;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.stream.Stream;
import org.bridj.Pointer;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class DiscoveryTest {
    @Test
    void aBrokenPlatformDoesNotStopAListing() {
        Scenario.of(DiscoveryTest.class, "brokenPlatforms").withTestDriver().succeed();
    }

    static void brokenPlatforms() {
        TestDriver.addPlatformWithBrokenDevices(-6);
        CLPlatform broken = JavaCL.listPlatforms()[0];
        assertEquals(0, broken.listAllDevices(false).length);
        assertNull(broken.getBestDevice());
        CLPlatform working = JavaCL.createBestContext().getPlatform();
        assertNotEquals(broken, working);
        assertEquals(0, working.listDevices(CLDevice.Type.Accelerator, true).length);
        assertTrue(JavaCL.OpenCLProbeLibrary.isValid());
        assertFalse(JavaCL.OpenCLProbeLibrary.hasOpenCL1_0());
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aMissingDriverSaysWhatToInstall(@TempDir Path empty) {
        Scenario.of(DiscoveryTest.class, "noDriver")
                .env("OCL_ICD_VENDORS", empty.toString())
                .succeed();
    }

    static void noDriver() {
        assertFalse(JavaCL.OpenCLProbeLibrary.isValid());
        assertRefused(CLException.class, JavaCL::createBestContext, "OCL_ICD_VENDORS", "Install");
    }

    @Test
    void theEnvironmentChoosesTheDevice() {
        Scenario.of(DiscoveryTest.class, "firstDevice")
                .env("FERROCL_DEVICE", "0")
                .succeed();
        Scenario.of(DiscoveryTest.class, "noMatch")
                .env("FERROCL_DEVICE", "abacus")
                .succeed();
    }

    static void firstDevice() {
        CLDevice first = JavaCL.listPlatforms()[0].listAllDevices(false)[0];
        assertArrayEquals(
                new CLDevice[] {first},
                JavaCL.createBestContext(CLPlatform.DeviceFeature.GPU).getDevices());
    }

    static void noMatch() {
        String name = JavaCL.listPlatforms()[0].listAllDevices(false)[0].getName();
        assertRefused(CLException.class, JavaCL::createBestContext, "abacus", name);
    }

    @Test
    void anOldPlatformIsAskedForNothingNewer() {
        Scenario.of(OnOpenCl11.class, "run")
                .withTestDriver()
                .env("FERROCL_TEST_DRIVER", "version 1 1")
                .succeed();
    }

    static final class OnOpenCl11 extends OnDevice {
        void run() {
            CLBuffer<Integer> buffer = counting(1);
            CLKernel kernel = kernel("put", buffer, 3);
            queue.enqueueBarrier();
            CLEvent launch = kernel.enqueueTask(queue, queue.enqueueMarker());
            assertEquals(3, buffer.read(queue, launch).getInt());
            Stream.<Executable>of(
                            () -> buffer.fillBuffer(queue, Pointer.pointerToInt(1)),
                            () -> queue.enqueueMarker(launch),
                            () -> queue.enqueueMigrateMemObjects(
                                    new CLMem[] {buffer}, EnumSet.of(CLMem.Migration.Host)),
                            () -> queue.getDevice().createSubDevicesEqually(1),
                            () -> kernel.getArgName(0),
                            context.createProgram(KERNELS)::compile,
                            context.getPlatform()::unloadPlatformCompiler)
                    .forEach(call -> assertRefused(CLException.CLVersionException.class, call, "OpenCL 1.2"));
        }
    }
}
