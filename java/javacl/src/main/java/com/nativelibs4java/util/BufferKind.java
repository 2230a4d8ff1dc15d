package com.nativelibs4java.util;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** The seven kinds of NIO buffer, with the operations that they share in name only. */
enum BufferKind {
    BYTE(ByteBuffer.class, byte.class, Byte.class, Byte.BYTES),
    SHORT(ShortBuffer.class, short.class, Short.class, Short.BYTES),
    CHAR(CharBuffer.class, char.class, Character.class, Character.BYTES),
    INT(IntBuffer.class, int.class, Integer.class, Integer.BYTES),
    LONG(LongBuffer.class, long.class, Long.class, Long.BYTES),
    FLOAT(FloatBuffer.class, float.class, Float.class, Float.BYTES),
    DOUBLE(DoubleBuffer.class, double.class, Double.class, Double.BYTES);

    private static final BufferKind[] ALL = values();

    final Class<? extends Buffer> bufferClass;
    final Class<?> primitiveClass;
    final Class<?> boxClass;
    final int bytes;

    BufferKind(Class<? extends Buffer> bufferClass, Class<?> primitiveClass, Class<?> boxClass, int bytes) {
        this.bufferClass = bufferClass;
        this.primitiveClass = primitiveClass;
        this.boxClass = boxClass;
        this.bytes = bytes;
    }

    /** The kind of a buffer class, a primitive type or its box. */
    static BufferKind of(Class<?> type) {
        for (BufferKind kind : ALL) {
            if (kind.bufferClass.isAssignableFrom(type) || kind.primitiveClass == type || kind.boxClass == type) {
                return kind;
            }
        }
        throw new UnsupportedOperationException("There is no NIO buffer for " + type.getTypeName());
    }

    /** Shows the remaining bytes as elements of this kind. */
    Buffer view(ByteBuffer memory) {
        switch (this) {
            case BYTE:
                return memory.slice().order(memory.order());
            case SHORT:
                return memory.asShortBuffer();
            case CHAR:
                return memory.asCharBuffer();
            case INT:
                return memory.asIntBuffer();
            case LONG:
                return memory.asLongBuffer();
            case FLOAT:
                return memory.asFloatBuffer();
            default:
                return memory.asDoubleBuffer();
        }
    }

    Buffer wrap(Object array) {
        switch (this) {
            case BYTE:
                return ByteBuffer.wrap((byte[]) array);
            case SHORT:
                return ShortBuffer.wrap((short[]) array);
            case CHAR:
                return CharBuffer.wrap((char[]) array);
            case INT:
                return IntBuffer.wrap((int[]) array);
            case LONG:
                return LongBuffer.wrap((long[]) array);
            case FLOAT:
                return FloatBuffer.wrap((float[]) array);
            default:
                return DoubleBuffer.wrap((double[]) array);
        }
    }

    Buffer duplicate(Buffer buffer) {
        switch (this) {
            case BYTE:
                return ((ByteBuffer) buffer).duplicate();
            case SHORT:
                return ((ShortBuffer) buffer).duplicate();
            case CHAR:
                return ((CharBuffer) buffer).duplicate();
            case INT:
                return ((IntBuffer) buffer).duplicate();
            case LONG:
                return ((LongBuffer) buffer).duplicate();
            case FLOAT:
                return ((FloatBuffer) buffer).duplicate();
            default:
                return ((DoubleBuffer) buffer).duplicate();
        }
    }

    ByteOrder order(Buffer buffer) {
        switch (this) {
            case BYTE:
                return ((ByteBuffer) buffer).order();
            case SHORT:
                return ((ShortBuffer) buffer).order();
            case CHAR:
                return ((CharBuffer) buffer).order();
            case INT:
                return ((IntBuffer) buffer).order();
            case LONG:
                return ((LongBuffer) buffer).order();
            case FLOAT:
                return ((FloatBuffer) buffer).order();
            default:
                return ((DoubleBuffer) buffer).order();
        }
    }

    /** Moves the remaining elements of {@code from}, and advances both buffers. */
    Buffer transfer(Buffer from, Buffer to) {
        switch (this) {
            case BYTE:
                return ((ByteBuffer) to).put((ByteBuffer) from);
            case SHORT:
                return ((ShortBuffer) to).put((ShortBuffer) from);
            case CHAR:
                return ((CharBuffer) to).put((CharBuffer) from);
            case INT:
                return ((IntBuffer) to).put((IntBuffer) from);
            case LONG:
                return ((LongBuffer) to).put((LongBuffer) from);
            case FLOAT:
                return ((FloatBuffer) to).put((FloatBuffer) from);
            default:
                return ((DoubleBuffer) to).put((DoubleBuffer) from);
        }
    }

    Object get(Buffer buffer, int index) {
        switch (this) {
            case BYTE:
                return ((ByteBuffer) buffer).get(index);
            case SHORT:
                return ((ShortBuffer) buffer).get(index);
            case CHAR:
                return ((CharBuffer) buffer).get(index);
            case INT:
                return ((IntBuffer) buffer).get(index);
            case LONG:
                return ((LongBuffer) buffer).get(index);
            case FLOAT:
                return ((FloatBuffer) buffer).get(index);
            default:
                return ((DoubleBuffer) buffer).get(index);
        }
    }

    Buffer put(Buffer buffer, int index, Object value) {
        switch (this) {
            case BYTE:
                return ((ByteBuffer) buffer).put(index, ((Number) value).byteValue());
            case SHORT:
                return ((ShortBuffer) buffer).put(index, ((Number) value).shortValue());
            case CHAR:
                return ((CharBuffer) buffer).put(index, (Character) value);
            case INT:
                return ((IntBuffer) buffer).put(index, ((Number) value).intValue());
            case LONG:
                return ((LongBuffer) buffer).put(index, ((Number) value).longValue());
            case FLOAT:
                return ((FloatBuffer) buffer).put(index, ((Number) value).floatValue());
            default:
                return ((DoubleBuffer) buffer).put(index, ((Number) value).doubleValue());
        }
    }
}
