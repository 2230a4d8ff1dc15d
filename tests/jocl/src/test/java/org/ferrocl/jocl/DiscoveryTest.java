package org.ferrocl.jocl;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLException.CLDeviceNotFoundException;
import com.jogamp.opencl.CLPlatform;
import com.jogamp.opencl.CLVersion;
import com.jogamp.opencl.JoclVersion;
import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.CL20;
import com.jogamp.opencl.util.CLInfo;
import com.jogamp.opencl.util.CLPlatformFilters;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ferrocl.testing.Fork;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Finding platforms and devices, and picking the default one. */
class DiscoveryTest extends OnDevice {
    /** Prints which of the default platform's devices each way of getting a default one gives. */
    static final class Defaults {
        public static void main(String[] arguments) {
            if (arguments.length > 0) {
                TestDriver.addPlatformWithBrokenDevices(CL.CL_OUT_OF_HOST_MEMORY);
            }
            try (CLContext chosen = CLContext.create();
                    CLContext all = CLContext.create(CLPlatform.getDefault())) {
                List<CLDevice> devices = List.of(all.getDevices());
                List<Integer> places = Stream.of(
                                chosen.getDevices()[0],
                                all.getMaxFlopsDevice(),
                                CLPlatform.getDefault().getMaxFlopsDevice())
                        .map(devices::indexOf)
                        .toList();
                System.out.println("picked " + places + ", " + chosen.getDevices().length + " of " + devices.size());
            }
        }
    }

    @Test
    void theVariablePicksTheDefaultDevice() {
        assumePocl();
        int before = Stream.of(CLPlatform.listCLPlatforms())
                .takeWhile(platform -> !isPocl(platform))
                .mapToInt(platform -> platform.listCLDevices().length)
                .sum();
        String output = Fork.of(Defaults.class)
                .env("POCL_DEVICES", "pthread pthread")
                .env("FERROCL_DEVICE", Integer.toString(before + 1))
                .succeed();
        assertTrue(output.contains("picked [1, 1, 1], 1 of 2"), output);
    }

    @Test
    void aChoiceWithoutAMatchListsTheDevices() {
        String output =
                Fork.of(Defaults.class).env("FERROCL_DEVICE", "abacus").run().output();
        assertTrue(
                output.contains("CLDeviceNotFoundException: FERROCL_DEVICE=abacus")
                        && output.contains(device.getName()),
                output);
    }

    @Test
    void aPlatformWithoutDevicesIsNotTheDefault() {
        String output = Fork.of(Defaults.class, "broken")
                .withTestDriver()
                .env("FERROCL_DEVICE", "")
                .succeed();
        assertTrue(output.contains("picked [0, "), output);
    }

    @Test
    void noDriverSaysWhatToInstall(@TempDir Path empty) {
        String output = Fork.of(Defaults.class)
                .env("OCL_ICD_VENDORS", empty.toString())
                .run()
                .output();
        assertTrue(output.matches("(?s).*CLPlatformNotFoundKhrException.*pocl-opencl-icd.*"), output);
    }

    @Test
    void typesAndFiltersSelect() {
        CLPlatform platform = device.getPlatform();
        assertTrue(CLPlatform.isAvailable()
                && List.of(CLPlatform.listCLPlatforms()).contains(platform));
        assertArrayEquals(new CLDevice[0], platform.listCLDevices(CLDevice.Type.ACCELERATOR));
        assertNull(context.getMaxFlopsDevice(CLDevice.Type.ACCELERATOR));
        assertEquals(device, platform.getMaxFlopsDevice(CLDevice.Type.ACCELERATOR, device.getType()));
        assertEquals(
                platform,
                CLPlatform.getDefault(
                        CLPlatformFilters.type(device.getType()),
                        CLPlatformFilters.queueMode(CLCommandQueue.Mode.PROFILING_MODE)));
        assertNull(CLPlatform.getDefault(CLPlatformFilters.extension("cl_no_such_thing")));
        assertThrows(CLDeviceNotFoundException.class, () -> CLContext.create(CLDevice.Type.ACCELERATOR));
    }

    @Test
    void aDeviceJoinsTheContextThatIsMadeOfIt() {
        CLDevice loose = device.getPlatform().listCLDevices()[0];
        assertRefused(IllegalStateException.class, loose::createCommandQueue, "context");
        try (CLContext own = CLContext.create(loose)) {
            assertSame(own, loose.createCommandQueue().getContext());
        }
    }

    @Test
    void everyPropertyIsRead() {
        Map<String, String> properties = device.getProperties();
        assertEquals(device.getName(), properties.get("CL_DEVICE_NAME"));
        assertEquals(
                List.of(),
                properties.values().stream()
                        .filter(value -> value.contains("Exception") || value.equals("null"))
                        .toList());
        assertTrue(CLInfo.print(new StringBuilder()).toString().contains("CL_DEVICE_NAME: " + device.getName()));
        JoclVersion version = JoclVersion.getInstance();
        assertTrue(version.getOpenCLTextInfo(version.getAllVersions(null))
                .toString()
                .contains(device.getName()));
        assertTrue(version.getOpenCLHtmlInfo(null).toString().contains(device.getDriverVersion() + "</td>"));
    }

    @Test
    void aDeviceGetsTheHighestLowLevelInterface() {
        assumeTrue(device.getVersion().isAtLeast(CLVersion.CL_2_0));
        assertInstanceOf(CL20.class, CLPlatform.getLowLevelCLInterfaceForDevice(device.ID));
    }
}
