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
        Buffer part = slice(buffer, first, n);
        if (buffer instanceof ByteBuffer) {
            return ByteBuffer.allocate(n).put((ByteBuffer) part).array();
        } else if (buffer instanceof ShortBuffer) {
            return ShortBuffer.allocate(n).put((ShortBuffer) part).array();
        } else if (buffer instanceof CharBuffer) {
            return CharBuffer.allocate(n).put((CharBuffer) part).array();
        } else if (buffer instanceof IntBuffer) {
            return IntBuffer.allocate(n).put((IntBuffer) part).array();
        } else if (buffer instanceof LongBuffer) {
            return LongBuffer.allocate(n).put((LongBuffer) part).array();
        } else if (buffer instanceof FloatBuffer) {
            return FloatBuffer.allocate(n).put((FloatBuffer) part).array();
        }
        return DoubleBuffer.allocate(n).put((DoubleBuffer) part).array();
    }

    /** The reverse of {@link #copyOf}. A writable {@code ByteBuffer} always has an array, so it never comes here. */
    static void copyInto(Buffer buffer, int first, Object array) {
        Buffer part = slice(buffer, first, Array.getLength(array));
        if (buffer instanceof ShortBuffer) {
            ((ShortBuffer) part).put((short[]) array);
        } else if (buffer instanceof CharBuffer) {
            ((CharBuffer) part).put((char[]) array);
        } else if (buffer instanceof IntBuffer) {
            ((IntBuffer) part).put((int[]) array);
        } else if (buffer instanceof LongBuffer) {
            ((LongBuffer) part).put((long[]) array);
        } else if (buffer instanceof FloatBuffer) {
            ((FloatBuffer) part).put((float[]) array);
        } else {
            ((DoubleBuffer) part).put((double[]) array);
        }
    }

    /** A buffer of the same type and order over that many elements from {@code offset}, whatever the limit. */
    public static Buffer slice(Buffer buffer, int offset, int length) {
        if (buffer instanceof ByteBuffer) {
            ByteBuffer bytes = (ByteBuffer) buffer;
            return window(bytes.duplicate(), offset, length).slice().order(bytes.order());
        } else if (buffer instanceof ShortBuffer) {
            return window(((ShortBuffer) buffer).duplicate(), offset, length).slice();
        } else if (buffer instanceof CharBuffer) {
            return window(((CharBuffer) buffer).duplicate(), offset, length).slice();
        } else if (buffer instanceof IntBuffer) {
            return window(((IntBuffer) buffer).duplicate(), offset, length).slice();
        } else if (buffer instanceof LongBuffer) {
            return window(((LongBuffer) buffer).duplicate(), offset, length).slice();
        } else if (buffer instanceof FloatBuffer) {
            return window(((FloatBuffer) buffer).duplicate(), offset, length).slice();
        }
        return window(((DoubleBuffer) buffer).duplicate(), offset, length).slice();
    }

    private static <B extends Buffer> B window(B buffer, int offset, int length) {
        buffer.limit(offset + length).position(offset);
        return buffer;
    }
}
