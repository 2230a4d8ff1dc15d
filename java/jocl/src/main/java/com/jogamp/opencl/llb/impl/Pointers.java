package com.jogamp.opencl.llb.impl;

import com.jogamp.common.nio.PointerBuffer;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.ferrocl.Elements;
import org.ferrocl.NativeMemory;

/**
 * Takes a buffer apart as the natives want it: a direct buffer or an array, an offset in bytes, and which of the two it
 * is. Null stands for a null pointer throughout.
 */
final class Pointers {
    private Pointers() {}

    static Buffer buffer(PointerBuffer pointers) {
        return pointers == null ? null : pointers.getBuffer();
    }

    static Buffer direct(Buffer buffer, String name) {
        if (!isDirect(buffer)) {
            throw new IllegalArgumentException("Argument \"" + name + "\" is not a direct buffer");
        }
        return buffer;
    }

    static Object memory(Buffer buffer) {
        return isDirect(buffer) ? buffer : buffer.array();
    }

    static boolean isDirect(Buffer buffer) {
        return buffer == null || buffer.isDirect();
    }

    static int offset(Buffer buffer) {
        return buffer == null ? 0 : offset(buffer, buffer.position());
    }

    /** A {@code PointerBuffer} has a position of its own, apart from its buffer's. */
    static int offset(PointerBuffer pointers) {
        return pointers == null ? 0 : offset(pointers.getBuffer(), pointers.position());
    }

    private static int offset(Buffer buffer, int position) {
        int index = buffer.isDirect() ? position : buffer.arrayOffset() + position;
        return index == 0 ? 0 : Math.multiplyExact(index, Elements.size(buffer));
    }

    static int offset(Object array, int index, int elementSize, String name) {
        if (array == null) {
            return 0;
        }
        int length = Array.getLength(array);
        if (index < 0 || index >= length) {
            throw new IllegalArgumentException(
                    "Index " + index + " is outside the " + length + " elements of argument \"" + name + "\"");
        }
        return Math.multiplyExact(index, elementSize);
    }

    static ByteBuffer at(long address, int bytes) {
        if (address == 0) {
            throw new NullPointerException("a structure cannot be at address 0");
        }
        return NativeMemory.wrap(address, bytes, null);
    }

    static ByteBuffer inNativeOrder(ByteBuffer buffer) {
        return buffer == null ? null : buffer.order(ByteOrder.nativeOrder());
    }
}
