package com.nativelibs4java.util;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** Allocates and copies NIO buffers of any element type. A null byte order means the native one. */
@SuppressWarnings("TypeParameterUnusedInFormals") // JavaCL's signatures.
public class NIOUtils {
    /** The buffer class for a primitive type or its box. */
    public static Class<? extends Buffer> getBufferClass(Class<?> primitiveClass) {
        return BufferKind.of(primitiveClass).bufferClass;
    }

    /** The box of the buffer's element type. */
    public static Class<?> getPrimitiveClass(Class<? extends Buffer> bufferClass) {
        return BufferKind.of(bufferClass).boxClass;
    }

    public static int getComponentSizeInBytes(Buffer buffer) {
        return kind(buffer).bytes;
    }

    /** The size of the buffer's whole capacity. */
    public static long getSizeInBytes(Buffer buffer) {
        return (long) buffer.capacity() * getComponentSizeInBytes(buffer);
    }

    public static ByteOrder getByteOrder(Buffer buffer) {
        return kind(buffer).order(buffer);
    }

    public static ByteBuffer directBytes(int size, ByteOrder order) {
        return ByteBuffer.allocateDirect(size).order(order == null ? ByteOrder.nativeOrder() : order);
    }

    public static ShortBuffer directShorts(int size, ByteOrder order) {
        return directBuffer(size, order, ShortBuffer.class);
    }

    public static CharBuffer directChars(int size, ByteOrder order) {
        return directBuffer(size, order, CharBuffer.class);
    }

    public static IntBuffer directInts(int size, ByteOrder order) {
        return directBuffer(size, order, IntBuffer.class);
    }

    public static LongBuffer directLongs(int size, ByteOrder order) {
        return directBuffer(size, order, LongBuffer.class);
    }

    public static FloatBuffer directFloats(int size, ByteOrder order) {
        return directBuffer(size, order, FloatBuffer.class);
    }

    public static DoubleBuffer directDoubles(int size, ByteOrder order) {
        return directBuffer(size, order, DoubleBuffer.class);
    }

    public static <B extends Buffer> B directBuffer(int size, ByteOrder order, Class<B> bufferClass) {
        BufferKind kind = BufferKind.of(bufferClass);
        return unchecked(kind.view(directBytes(Math.multiplyExact(size, kind.bytes), order)));
    }

    public static <B extends Buffer> B indirectBuffer(int size, Class<B> bufferClass) {
        return wrapArray(Array.newInstance(BufferKind.of(bufferClass).primitiveClass, size));
    }

    /** A direct buffer as large as {@code source}, that starts with the elements remaining in it. */
    public static ByteBuffer directCopy(Buffer source, ByteOrder order) {
        ByteBuffer copy = directBytes(Math.toIntExact(getSizeInBytes(source)), order);
        put(source, copy);
        return copy;
    }

    public static ShortBuffer directCopy(ShortBuffer source, ByteOrder order) {
        return directCopy((Buffer) source, order).asShortBuffer();
    }

    public static CharBuffer directCopy(CharBuffer source, ByteOrder order) {
        return directCopy((Buffer) source, order).asCharBuffer();
    }

    public static IntBuffer directCopy(IntBuffer source, ByteOrder order) {
        return directCopy((Buffer) source, order).asIntBuffer();
    }

    public static LongBuffer directCopy(LongBuffer source, ByteOrder order) {
        return directCopy((Buffer) source, order).asLongBuffer();
    }

    public static FloatBuffer directCopy(FloatBuffer source, ByteOrder order) {
        return directCopy((Buffer) source, order).asFloatBuffer();
    }

    public static DoubleBuffer directCopy(DoubleBuffer source, ByteOrder order) {
        return directCopy((Buffer) source, order).asDoubleBuffer();
    }

    /** Copies the remaining elements between buffers of one type, or of which one holds bytes. */
    public static void put(Buffer source, Buffer target) {
        if (source instanceof ByteBuffer) {
            put((ByteBuffer) source, target);
        } else if (target instanceof ByteBuffer) {
            put(source, (ByteBuffer) target);
        } else if (kind(source) == kind(target)) {
            kind(source).transfer(source, kind(target).duplicate(target));
        } else {
            throw new UnsupportedOperationException("Cannot copy elements of type " + kind(source).primitiveClass
                    + " to a buffer of " + kind(target).primitiveClass);
        }
    }

    /** Copies the remaining elements, in the target's byte order. Neither position moves. */
    public static void put(Buffer source, ByteBuffer target) {
        BufferKind kind = kind(source);
        kind.transfer(kind.duplicate(source), kind.view(target));
    }

    /** Copies the remaining bytes, read in the source's byte order, and advances the target. */
    public static void put(ByteBuffer source, Buffer target) {
        BufferKind kind = kind(target);
        kind.transfer(kind.view(source), target);
    }

    public static <B extends Buffer, V> void put(B buffer, int index, V value) {
        kind(buffer).put(buffer, index, value);
    }

    public static <B extends Buffer, V> V get(B buffer, int index) {
        return unchecked(kind(buffer).get(buffer, index));
    }

    /** A new primitive array with the buffer's whole capacity. */
    public static <B extends Buffer> Object getArray(B buffer) {
        BufferKind kind = kind(buffer);
        Object array = Array.newInstance(kind.primitiveClass, buffer.capacity());
        kind.transfer(kind.duplicate(buffer).clear(), kind.wrap(array));
        return array;
    }

    public static <B extends Buffer> B wrapArray(Object array) {
        Class<?> element = array.getClass().getComponentType();
        if (element == null || !element.isPrimitive()) {
            throw new UnsupportedOperationException(array.getClass().getTypeName() + " is no primitive array");
        }
        return unchecked(BufferKind.of(element).wrap(array));
    }

    private static BufferKind kind(Buffer buffer) {
        return BufferKind.of(buffer.getClass());
    }

    @SuppressWarnings("unchecked") // The caller names the type that it expects.
    private static <T> T unchecked(Object value) {
        return (T) value;
    }
}
