package com.nativelibs4java.opencl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.ferrocl.Device;
import org.ferrocl.OpenCL;
import org.ferrocl.Platform;

/** The way in: platforms, the best device and contexts. */
public class JavaCL {
    /** If there is none, the exception says what was tried and what to install. */
    public static CLPlatform[] listPlatforms() {
        List<CLPlatform> platforms = new ArrayList<>();
        for (Platform platform : OpenCL.platforms(JavaCLDialect.INSTANCE)) {
            platforms.add(new CLPlatform(platform));
        }
        return platforms.toArray(new CLPlatform[0]);
    }

    /** The platforms that have an available GPU. */
    public static CLPlatform[] listGPUPoweredPlatforms() {
        return Arrays.stream(listPlatforms())
                .filter(platform -> platform.listGPUDevices(true).length > 0)
                .toArray(CLPlatform[]::new);
    }

    /** The device that {@code FERROCL_DEVICE} names, or else the one with most compute units. */
    public static CLDevice getBestDevice() {
        return getBestDevice(CLPlatform.DeviceFeature.MaxComputeUnits);
    }

    /** The device that {@code FERROCL_DEVICE} names, or else the best by these preferences; null if there is none. */
    public static CLDevice getBestDevice(CLPlatform.DeviceFeature... preferences) {
        CLDevice chosen = chosenDevice();
        if (chosen != null) {
            return chosen;
        }
        List<CLDevice> devices = new ArrayList<>();
        for (CLPlatform platform : listPlatforms()) {
            Collections.addAll(devices, platform.listAllDevices(true));
        }
        return CLPlatform.getBestDevice(Arrays.asList(preferences), devices);
    }

    static CLDevice chosenDevice() {
        Device chosen = OpenCL.chosenDevice(JavaCLDialect.INSTANCE);
        return chosen == null ? null : new CLDevice(new CLPlatform(chosen.platform()), chosen);
    }

    /** A context on {@link #getBestDevice()}. */
    public static CLContext createBestContext() {
        return createBestContext(CLPlatform.DeviceFeature.MaxComputeUnits);
    }

    /** A context on the device that {@code FERROCL_DEVICE} names, or else the best by these preferences. */
    public static CLContext createBestContext(CLPlatform.DeviceFeature... preferences) {
        CLDevice device = getBestDevice(preferences);
        if (device == null) {
            throw CLException.of(
                    CLPlatform.CL_DEVICE_NOT_FOUND,
                    "No OpenCL device is available on " + Arrays.toString(listPlatforms()));
        }
        return createContext(null, device);
    }

    /** Creates a context on the devices' platform; {@code properties} may be null. */
    public static CLContext createContext(Map<CLPlatform.ContextProperties, Object> properties, CLDevice... devices) {
        CLPlatform.requireDevices(devices);
        return devices[0].getPlatform().createContext(properties, devices);
    }

    /** Creates a context on the first platform that can share with this thread's OpenGL context. */
    public static CLContext createContextFromCurrentGL() {
        RuntimeException failure = null;
        for (CLPlatform platform : listPlatforms()) {
            try {
                return platform.createContextFromCurrentGL();
            } catch (CLException | UnsupportedOperationException e) {
                if (failure == null) {
                    failure = e;
                } else {
                    failure.addSuppressed(e);
                }
            }
        }
        throw failure;
    }

    public static void unloadCompiler() {
        OpenCL.unloadCompiler(JavaCLDialect.INSTANCE);
    }

    /** Asks whether OpenCL is there, without throwing if it is not. */
    public static class OpenCLProbeLibrary {
        protected static CLInfoGetter infos = CLInfoGetter.OBJECT;

        /** Whether there is a platform. */
        public static boolean isValid() {
            return platformsOrNone().length > 0;
        }

        /** Whether a platform has no more than OpenCL 1.0. */
        public static boolean hasOpenCL1_0() {
            return Arrays.stream(platformsOrNone()).anyMatch(platform -> !platform.has("1.1"));
        }

        private static CLPlatform[] platformsOrNone() {
            try {
                return listPlatforms();
            } catch (CLException | LinkageError e) {
                return new CLPlatform[0];
            }
        }
    }
}
