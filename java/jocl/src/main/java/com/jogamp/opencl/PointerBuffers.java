package com.jogamp.opencl;

import com.jogamp.common.nio.PointerBuffer;

/** Reads GlueGen's buffers, with only the methods that each of its releases has. */
final class PointerBuffers {
    private PointerBuffers() {}

    /** The values from the position to the limit, or null for null. */
    static long[] remaining(PointerBuffer buffer) {
        if (buffer == null) {
            return null;
        }
        long[] values = new long[buffer.remaining()];
        for (int i = 0; i < values.length; i++) {
            values[i] = buffer.get(buffer.position() + i);
        }
        return values;
    }

    /** A launch's size or offset along one axis: 0 if none are given, or if the launch has no such axis. */
    static long along(int axis, int dimensions, PointerBuffer sizes) {
        if (sizes == null || axis >= dimensions) {
            return 0;
        }
        if (axis >= sizes.remaining()) {
            throw new IllegalArgumentException("A launch in " + dimensions + " dimensions needs as many values, but "
                    + sizes + " has " + sizes.remaining() + " left; call rewind() after filling it");
        }
        return sizes.get(sizes.position() + axis);
    }
}
