package org.ferrocl;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** What Java 8 offers only on each of the seven NIO buffer types. */
public final class Elements {
    private Elements() {}

    /** The bytes in one element. */
    public static int size(Buffer buffer) {
        if (buffer instanceof ByteBuffer) {
            return 1;
        } else if (buffer instanceof FloatBuffer || buffer instanceof IntBuffer) {
            return 4;
        }
        return buffer instanceof DoubleBuffer || buffer instanceof LongBuffer ? 8 : 2;
    }

    static int sizeIn(Object array) {
        if (array instanceof byte[]) {
            return 1;
        } else if (array instanceof short[] || array instanceof char[]) {
            return 2;
        } else if (array instanceof float[] || array instanceof int[]) {
            return 4;
        } else if (array instanceof double[] || array instanceof long[]) {
            return 8;
        }
        throw new IllegalArgumentException(
                "not an array of numbers: " + array.getClass().getName());
    }

    /** All of the buffer's elements, whatever its position and limit. */
    static Object copyOf(Buffer buffer) {
        int n = buffer.capacity();
        if (buffer instanceof ByteBuffer) {
            return ByteBuffer.allocate(n)
                    .put(whole(((ByteBuffer) buffer).duplicate()))
                    .array();
        } else if (buffer instanceof ShortBuffer) {
            return ShortBuffer.allocate(n)
                    .put(whole(((ShortBuffer) buffer).duplicate()))
                    .array();
        } else if (buffer instanceof CharBuffer) {
            return CharBuffer.allocate(n)
                    .put(whole(((CharBuffer) buffer).duplicate()))
                    .array();
        } else if (buffer instanceof IntBuffer) {
            return IntBuffer.allocate(n)
                    .put(whole(((IntBuffer) buffer).duplicate()))
                    .array();
        } else if (buffer instanceof LongBuffer) {
            return LongBuffer.allocate(n)
                    .put(whole(((LongBuffer) buffer).duplicate()))
                    .array();
        } else if (buffer instanceof FloatBuffer) {
            return FloatBuffer.allocate(n)
                    .put(whole(((FloatBuffer) buffer).duplicate()))
                    .array();
        }
        return DoubleBuffer.allocate(n)
                .put(whole(((DoubleBuffer) buffer).duplicate()))
                .array();
    }

    /** The reverse of {@link #copyOf}. A writable {@code ByteBuffer} always has an array, so it never comes here. */
    static void copyInto(Buffer buffer, Object array) {
        if (buffer instanceof ShortBuffer) {
            whole(((ShortBuffer) buffer).duplicate()).put((short[]) array);
        } else if (buffer instanceof CharBuffer) {
            whole(((CharBuffer) buffer).duplicate()).put((char[]) array);
        } else if (buffer instanceof IntBuffer) {
            whole(((IntBuffer) buffer).duplicate()).put((int[]) array);
        } else if (buffer instanceof LongBuffer) {
            whole(((LongBuffer) buffer).duplicate()).put((long[]) array);
        } else if (buffer instanceof FloatBuffer) {
            whole(((FloatBuffer) buffer).duplicate()).put((float[]) array);
        } else {
            whole(((DoubleBuffer) buffer).duplicate()).put((double[]) array);
        }
    }

    private static <B extends Buffer> B whole(B buffer) {
        buffer.clear();
        return buffer;
    }
}
