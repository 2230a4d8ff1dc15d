package org.ferrocl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A device, or a part of one. */
public final class Device extends Resource {
    /** {@code CL_DEVICE_TYPE_ALL}. */
    public static final long ALL = 0xFFFFFFFFL;

    private static final long CPU = 2;
    private static final long GPU = 4;

    private final Platform platform;

    Device(Platform platform, Handle handle) {
        super(platform.dialect, handle);
        this.platform = platform;
    }

    /** The device with that handle. */
    public static Device of(Dialect dialect, long id) {
        try {
            return Platform.of(dialect, Cl.clGetDeviceInfoNumber(id, Query.DEVICE_PLATFORM))
                    .device(id);
        } catch (DriverException e) {
            throw e.in(dialect, "device 0x" + Long.toHexString(id));
        }
    }

    public Platform platform() {
        return platform;
    }

    public String name() {
        return info().string(Query.DEVICE_NAME);
    }

    boolean isCpu() {
        return (number(Query.DEVICE_TYPE) & CPU) != 0;
    }

    String typeName() {
        long type = number(Query.DEVICE_TYPE);
        return (type & GPU) != 0 ? "gpu" : (type & CPU) != 0 ? "cpu" : "accelerator";
    }

    /** {@code clCreateSubDevices}, for properties without their closing 0. */
    public List<Device> partition(long... properties) {
        enter();
        try {
            List<Device> parts = new ArrayList<>();
            for (long part : Cl.clCreateSubDevices(id, properties)) {
                parts.add(new Device(platform, new Handle(Kind.SUB_DEVICE, part, handle)));
            }
            return parts;
        } catch (DriverException e) {
            throw e.in(dialect, "partition " + Arrays.toString(properties) + " of " + name());
        } finally {
            leave();
        }
    }

    @Override
    long queryNumber(int name) throws DriverException {
        return Cl.clGetDeviceInfoNumber(id, name);
    }

    @Override
    byte[] queryBytes(int name) throws DriverException {
        return Cl.clGetDeviceInfo(id, name);
    }
}
