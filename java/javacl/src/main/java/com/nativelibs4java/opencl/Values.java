package com.nativelibs4java.opencl;

import com.nativelibs4java.util.NIOUtils;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.ferrocl.Elements;

/** Small arrays that the driver takes by value: vectors and colours. */
final class Values {
    private Values() {}

    /** The elements of a primitive array in native order, padded with zeros to {@code length} of them. */
    static byte[] bytesOf(Object array, int length) {
        Buffer elements = NIOUtils.wrapArray(array);
        ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(length, Elements.size(elements)));
        NIOUtils.put(elements, bytes.order(ByteOrder.nativeOrder()));
        return bytes.array();
    }
}
