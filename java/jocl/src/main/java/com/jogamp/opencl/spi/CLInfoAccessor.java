package com.jogamp.opencl.spi;

/** Reads the properties of one OpenCL object by their {@code CL_*} keys. */
public interface CLInfoAccessor {
    /** The first {@code n} values of an array of {@code size_t}. */
    int[] getInts(int key, int n);

    /** An unsigned 32-bit value. */
    long getUInt32Long(int key);

    long getLong(int key);

    String getString(int key);
}
