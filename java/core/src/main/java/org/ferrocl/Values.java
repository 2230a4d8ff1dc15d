package org.ferrocl;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Turns arrays and NIO buffers into the bytes of a kernel argument or a fill pattern. */
public final class Values {
    /** Far above the 1 to 32 KiB that devices allow for all of a kernel's arguments. */
    public static final int MOST_BYTES = 1 << 20;

    private Values() {}

    /** An array of numbers as an OpenCL vector, in which three elements take the room of four. */
    public static byte[] vector(Object array) {
        int length = Array.getLength(array);
        return bytesOf(array, length == 3 ? 4 : length);
    }

    /** The elements from a buffer's position to its limit, in native order. The position stays as it is. */
    public static byte[] remaining(Buffer buffer) {
        int length = buffer.remaining();
        checkSize((long) length * Elements.size(buffer));
        return bytesOf(Elements.copyOf(buffer, buffer.position(), length), length);
    }

    /** An array of numbers in native order, followed by zeros up to {@code length} elements. */
    public static byte[] bytesOf(Object array, int length) {
        ByteBuffer bytes = ByteBuffer.allocate(checkSize((long) length * Elements.sizeIn(array)))
                .order(ByteOrder.nativeOrder());
        if (array instanceof byte[]) {
            bytes.put((byte[]) array);
        } else if (array instanceof short[]) {
            bytes.asShortBuffer().put((short[]) array);
        } else if (array instanceof char[]) {
            bytes.asCharBuffer().put((char[]) array);
        } else if (array instanceof int[]) {
            bytes.asIntBuffer().put((int[]) array);
        } else if (array instanceof long[]) {
            bytes.asLongBuffer().put((long[]) array);
        } else if (array instanceof float[]) {
            bytes.asFloatBuffer().put((float[]) array);
        } else {
            bytes.asDoubleBuffer().put((double[]) array);
        }
        return bytes.array();
    }

    private static int checkSize(long bytes) {
        if (bytes > MOST_BYTES) {
            throw new IllegalArgumentException("A value of " + bytes + " bytes is above the limit of " + MOST_BYTES
                    + "; data of that size belongs in a buffer on the device");
        }
        return (int) bytes;
    }
}
