package com.jogamp.opencl.util;

import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLDevice;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;

/** Common conditions on devices. */
public class CLDeviceFilters {
    public CLDeviceFilters() {}

    /** Devices of any of these types. */
    public static Filter<CLDevice> type(CLDevice.Type... types) {
        Set<CLDevice.Type> wanted = EnumSet.copyOf(Arrays.asList(types));
        return device -> wanted.contains(CLDevice.Type.ALL) || wanted.contains(device.getType());
    }

    public static Filter<CLDevice> byteOrder(ByteOrder order) {
        return device -> device.getByteOrder().equals(order);
    }

    /** Devices that can share memory with OpenGL. */
    public static Filter<CLDevice> glSharing() {
        return CLDevice::isGLMemorySharingSupported;
    }

    /** Devices that have all of these extensions. */
    public static Filter<CLDevice> extension(String... extensions) {
        return device -> device.getExtensions().containsAll(Arrays.asList(extensions));
    }

    /** Devices whose queues support all of these modes. */
    public static Filter<CLDevice> queueMode(CLCommandQueue.Mode... modes) {
        return device -> device.getQueueProperties().containsAll(Arrays.asList(modes));
    }
}
