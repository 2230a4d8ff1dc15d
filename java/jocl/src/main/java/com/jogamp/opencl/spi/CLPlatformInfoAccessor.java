package com.jogamp.opencl.spi;

/** Reads a platform's properties and lists its devices. */
public interface CLPlatformInfoAccessor extends CLInfoAccessor {
    /** The handles of the devices of a {@code CL_DEVICE_TYPE_*}; empty if there are none. */
    long[] getDeviceIDs(long type);
}
