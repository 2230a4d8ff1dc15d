package org.ferrocl.safety;

import static org.ferrocl.safety.Bytes.noise;
import static org.ferrocl.safety.OnDevice.refused;
import static org.ferrocl.safety.Route.PAGE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLPlatform;
import com.jogamp.opencl.llb.CL;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Test;

/** A listing gives what works, and says what to do if nothing does. */
class DiscoveryTest {
    @Forked(testDriver = true)
    void aBrokenPlatformIsLeftOut() {
        TestDriver.addBrokenPlatform(CL.CL_OUT_OF_HOST_MEMORY);

        for (CLPlatform platform : CLPlatform.listCLPlatforms()) {
            assertNotEquals(0, platform.listCLDevices().length, platform::getName);
        }
        assertTheDefaultDeviceWorks();
    }

    @Forked(testDriver = true)
    void aPlatformWithBrokenDevicesHasNone() {
        TestDriver.addPlatformWithBrokenDevices(CL.CL_OUT_OF_RESOURCES);

        CLPlatform broken = CLPlatform.listCLPlatforms()[0];

        assertEquals("Broken", broken.getName());
        assertEquals(0, broken.listCLDevices().length);
        assertTheDefaultDeviceWorks();
    }

    @Test
    void aTypeWithoutMembersDoesNotStopAListing() {
        CLPlatform platform = CLPlatform.getDefault();

        CLDevice[] devices = platform.listCLDevices(CLDevice.Type.ACCELERATOR, CLDevice.Type.GPU, CLDevice.Type.CPU);

        assertEquals(Set.of(platform.listCLDevices()), Set.copyOf(List.of(devices)));
    }

    @Forked(env = {"OCL_ICD_VENDORS", "no-such-folder", "OCL_ICD_FILENAMES", ""})
    void aMissingDriverSaysWhatWasTriedAndWhatToInstall() {
        refused(CLContext::create, "libOpenCL", "no-such-folder", "Install", "pocl-opencl-icd");
    }

    private static void assertTheDefaultDeviceWorks() {
        CLContext context = CLContext.create();
        CLCommandQueue queue = context.getMaxFlopsDevice().createCommandQueue();
        CLBuffer<ByteBuffer> buffer = context.createBuffer(noise(PAGE), Mem.COPY_BUFFER);
        assertEquals(noise(PAGE), Route.BUFFER.contents(queue, buffer, PAGE));
    }
}
