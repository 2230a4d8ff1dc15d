package org.ferrocl;

import java.util.ArrayList;
import java.util.List;

/** One driver. */
public final class Platform extends Resource {
    private final String version;
    private final boolean isOclgrind;
    private final boolean isPocl;

    Platform(Dialect dialect, long id) throws DriverException {
        super(dialect, new Handle(Kind.PLATFORM, id, null));
        this.version = Info.text(Cl.clGetPlatformInfo(id, Query.PLATFORM_VERSION));
        this.isOclgrind = version.contains("Oclgrind");
        this.isPocl = version.contains("PoCL ") || version.contains("pocl ");
    }

    /** The platform with that handle. */
    public static Platform of(Dialect dialect, long id) {
        try {
            return new Platform(dialect, id);
        } catch (DriverException e) {
            throw e.in(dialect, "platform 0x" + Long.toHexString(id));
        }
    }

    public String name() {
        return info().string(Query.PLATFORM_NAME);
    }

    /** As the driver gives it: {@code OpenCL <major>.<minor> <more>}. */
    public String version() {
        return version;
    }

    boolean isOclgrind() {
        return isOclgrind;
    }

    boolean isPocl() {
        return isPocl;
    }

    /** PoCL 7 has a new implementation of sub-buffers, with other faults than the old. */
    boolean isPoclBefore7() {
        int at = Math.max(version.indexOf("PoCL "), version.indexOf("pocl ")) + "PoCL ".length();
        return isPocl() && version.startsWith(".", at + 1) && version.charAt(at) < '7';
    }

    /** The devices of the types in that bit field: none if there are none, or if the platform is broken. */
    public List<Device> devices(long types) {
        List<Device> devices = new ArrayList<>();
        try {
            for (long device : Cl.clGetDeviceIDs(id, types)) {
                devices.add(device(device));
            }
        } catch (DriverException e) {
            if (e.status != Status.DEVICE_NOT_FOUND) {
                Native.warn(this + " lists no devices: " + Status.name(e.status));
            }
        }
        return devices;
    }

    /** This platform's device with that handle. */
    public Device device(long device) {
        return new Device(this, new Handle(Kind.DEVICE, device, null));
    }

    /** {@code clUnloadPlatformCompiler}. */
    public void unloadCompiler() {
        try {
            Cl.clUnloadPlatformCompiler(id);
        } catch (DriverException e) {
            throw failure(e);
        }
    }

    /** {@code clGetGLContextInfoKHR}, for context properties without their closing 0. */
    public byte[] glContextInfo(long[] properties, int name) {
        try {
            return Cl.clGetGLContextInfoKHR(properties, name);
        } catch (DriverException e) {
            throw queryFailure(e, name);
        }
    }

    @Override
    long queryNumber(int name) throws DriverException {
        return Cl.clGetPlatformInfoNumber(id, name);
    }

    @Override
    byte[] queryBytes(int name) throws DriverException {
        return Cl.clGetPlatformInfo(id, name);
    }
}
