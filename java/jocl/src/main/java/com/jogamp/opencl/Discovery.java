package com.jogamp.opencl;

import com.jogamp.common.JogampRuntimeException;
import com.jogamp.opencl.util.Filter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringTokenizer;
import org.ferrocl.Device;
import org.ferrocl.OpenCL;
import org.ferrocl.Platform;

/** Finds platforms, and chooses among them and their devices for programs that do not. */
final class Discovery {
    private Discovery() {}

    static List<CLPlatform> platforms(Filter<CLPlatform>[] filters) {
        List<CLPlatform> platforms = new ArrayList<>();
        List<Platform> answering = driverPlatforms();
        for (Platform found : answering) {
            CLPlatform platform;
            try {
                platform = new CLPlatform(found);
            } catch (IllegalStateException unreadableVersion) {
                if (answering.size() == 1) {
                    throw unreadableVersion;
                }
                continue;
            }
            if (accept(filters, platform)) {
                platforms.add(platform);
            }
        }
        return platforms;
    }

    static List<Platform> driverPlatforms() {
        try {
            return OpenCL.platforms(JoclDialect.INSTANCE);
        } catch (CLException | LinkageError e) {
            if (OpenCL.isAvailable()) {
                throw e;
            }
            throw new JogampRuntimeException("JOCL is not available. " + e.getMessage(), e);
        }
    }

    static <T> boolean accept(Filter<T>[] filters, T item) {
        for (int i = 0; filters != null && i < filters.length; i++) {
            if (!filters[i].accept(item)) {
                return false;
            }
        }
        return true;
    }

    /** The device that {@code FERROCL_DEVICE} picks, or null. */
    static Device chosenDevice() {
        return OpenCL.chosenDevice(JoclDialect.INSTANCE);
    }

    /** Of the platforms with a device of the types, or else of all: that of the chosen device, or else the newest. */
    static CLPlatform best(List<CLPlatform> platforms, long types) {
        Device chosen = chosenDevice();
        List<CLPlatform> fitting = new ArrayList<>();
        for (CLPlatform platform : platforms) {
            if (platforms.size() > 1 && platform.info.getDeviceIDs(types).length > 0) {
                fitting.add(platform);
            }
        }
        CLPlatform newest = null;
        for (CLPlatform platform : fitting.isEmpty() ? platforms : fitting) {
            if (chosen != null && chosen.platform().id() == platform.ID) {
                return platform;
            }
            if (newest == null || platform.version.compareTo(newest.version) > 0) {
                newest = platform;
            }
        }
        return newest;
    }

    /** The chosen device if it is among these, or else the one with most compute units times clock. */
    static CLDevice fastest(List<CLDevice> devices) {
        Device chosen = chosenDevice();
        CLDevice fastest = null;
        long most = -1;
        for (CLDevice device : devices) {
            if (chosen != null && chosen.id() == device.ID) {
                return device;
            }
            long flops = (long) device.getMaxComputeUnits() * device.getMaxClockFrequency();
            if (flops > most) {
                fastest = device;
                most = flops;
            }
        }
        return fastest;
    }

    /** The names in a driver's list of extensions. */
    static Set<String> extensions(String names) {
        Set<String> extensions = new HashSet<>();
        for (StringTokenizer words = new StringTokenizer(names); words.hasMoreTokens(); ) {
            extensions.add(words.nextToken());
        }
        return Collections.unmodifiableSet(extensions);
    }
}
