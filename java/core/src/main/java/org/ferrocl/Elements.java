package org.ferrocl;

import java.lang.reflect.Array;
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

    /** An array of {@code n} elements from index {@code first}, whatever the buffer's position and limit. */
    static Object copyOf(Buffer buffer, int first, int n) {
        if (buffer instanceof ByteBuffer) {
            return ByteBuffer.allocate(n)
                    .put(part(((ByteBuffer) buffer).duplicate(), first, n))
                    .array();
        } else if (buffer instanceof ShortBuffer) {
            return ShortBuffer.allocate(n)
                    .put(part(((ShortBuffer) buffer).duplicate(), first, n))
                    .array();
        } else if (buffer instanceof CharBuffer) {
            return CharBuffer.allocate(n)
                    .put(part(((CharBuffer) buffer).duplicate(), first, n))
                    .array();
        } else if (buffer instanceof IntBuffer) {
            return IntBuffer.allocate(n)
                    .put(part(((IntBuffer) buffer).duplicate(), first, n))
                    .array();
        } else if (buffer instanceof LongBuffer) {
            return LongBuffer.allocate(n)
                    .put(part(((LongBuffer) buffer).duplicate(), first, n))
                    .array();
        } else if (buffer instanceof FloatBuffer) {
            return FloatBuffer.allocate(n)
                    .put(part(((FloatBuffer) buffer).duplicate(), first, n))
                    .array();
        }
        return DoubleBuffer.allocate(n)
                .put(part(((DoubleBuffer) buffer).duplicate(), first, n))
                .array();
    }

    /** The reverse of {@link #copyOf}. A writable {@code ByteBuffer} always has an array, so it never comes here. */
    static void copyInto(Buffer buffer, int first, Object array) {
        int n = Array.getLength(array);
        if (buffer instanceof ShortBuffer) {
            part(((ShortBuffer) buffer).duplicate(), first, n).put((short[]) array);
        } else if (buffer instanceof CharBuffer) {
            part(((CharBuffer) buffer).duplicate(), first, n).put((char[]) array);
        } else if (buffer instanceof IntBuffer) {
            part(((IntBuffer) buffer).duplicate(), first, n).put((int[]) array);
        } else if (buffer instanceof LongBuffer) {
            part(((LongBuffer) buffer).duplicate(), first, n).put((long[]) array);
        } else if (buffer instanceof FloatBuffer) {
            part(((FloatBuffer) buffer).duplicate(), first, n).put((float[]) array);
        } else {
            part(((DoubleBuffer) buffer).duplicate(), first, n).put((double[]) array);
        }
    }

    private static <B extends Buffer> B part(B buffer, int first, int n) {
        buffer.limit(first + n).position(first);
        return buffer;
    }
}
