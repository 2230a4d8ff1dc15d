package org.ferrocl;

import java.util.ArrayList;
import java.util.List;

/** The way in: the system's OpenCL and its platforms. */
public final class OpenCL {
    private OpenCL() {}

    /** Whether our native library and an OpenCL loader can be loaded. There may still be no platform. */
    public static boolean isAvailable() {
        try {
            load();
            return true;
        } catch (DriverException | LinkageError e) {
            return false;
        }
    }

    /** A class whose initialiser has failed does not say why again, so the library loads before {@link Native} does. */
    private static String load() throws DriverException {
        NativeLibrary.load();
        return Native.loadOpenCL();
    }

    /** The address of an OpenCL function, or 0. */
    public static long functionAddress(String name) {
        return Native.functionAddress(name);
    }

    /** The platforms that answer. If there are none, the exception says what was tried and what to install. */
    public static List<Platform> platforms(Dialect dialect) {
        List<Platform> platforms = new ArrayList<>();
        String loader = null;
        DriverException trouble = null;
        try {
            loader = load();
            for (long id : Cl.clGetPlatformIDs()) {
                try {
                    platforms.add(new Platform(dialect, id));
                } catch (DriverException e) {
                    Native.warn("leaving out a platform that cannot tell its version: " + Status.name(e.status));
                    trouble = e;
                }
            }
        } catch (DriverException e) {
            trouble = e;
        }
        if (platforms.isEmpty()) {
            throw noDriver(dialect, loader, trouble);
        }
        return platforms;
    }

    private static RuntimeException noDriver(Dialect dialect, String loader, DriverException trouble) {
        String advice = "Install your GPU vendor's driver, or PoCL to run on the CPU"
                + " (Debian and Ubuntu: apt install pocl-opencl-icd).";
        if (loader == null) {
            return dialect.error(trouble.status, trouble.getMessage() + " " + advice);
        }
        if (trouble != null && trouble.status != Status.PLATFORM_NOT_FOUND_KHR) {
            return trouble.in(dialect, "no platform of " + loader + " answers. " + advice);
        }
        String vendors = System.getenv("OCL_ICD_VENDORS");
        String place = vendors != null
                ? vendors + " (OCL_ICD_VENDORS)"
                : System.getProperty("os.name").startsWith("Windows") ? "the registry" : "/etc/OpenCL/vendors";
        return dialect.error(
                Status.PLATFORM_NOT_FOUND_KHR,
                "The OpenCL loader " + loader + " found no driver in " + place + ". " + advice);
    }

    /** The device that {@code FERROCL_DEVICE} picks, or null if that is not set. No match lists the devices. */
    public static Device chosenDevice(Dialect dialect) {
        String choice = System.getenv("FERROCL_DEVICE");
        return choice == null || choice.trim().isEmpty() ? null : DeviceChoice.pick(dialect, choice.trim());
    }

    /** The devices of all platforms, in the order that {@code FERROCL_DEVICE} counts them. */
    public static List<Device> devices(Dialect dialect) {
        List<Device> devices = new ArrayList<>();
        for (Platform platform : platforms(dialect)) {
            devices.addAll(platform.devices(Device.ALL));
        }
        return devices;
    }

    /** {@code clUnloadCompiler}. */
    public static void unloadCompiler(Dialect dialect) {
        try {
            Cl.clUnloadCompiler();
        } catch (DriverException e) {
            throw e.in(dialect, "all platforms");
        }
    }
}
