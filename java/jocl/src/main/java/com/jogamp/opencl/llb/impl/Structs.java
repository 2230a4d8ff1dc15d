package com.jogamp.opencl.llb.impl;

import java.nio.ByteBuffer;

/** Between a structure's buffer and its address, without GlueGen's native library. */
final class Structs {
    private Structs() {}

    static ByteBuffer at(long address, int bytes) {
        if (address == 0) {
            throw new NullPointerException("a structure cannot be at address 0");
        }
        return wrap(address, bytes);
    }

    static native long address(ByteBuffer buffer);

    private static native ByteBuffer wrap(long address, int bytes);
}
