package com.nativelibs4java.opencl;

import java.lang.reflect.Type;
import org.bridj.PointerIO;

/** The argument for a kernel's {@code local} pointer: how much memory each work-group gets. */
public class LocalSize {
    final long bytes;

    public LocalSize(long bytes) {
        this.bytes = bytes;
    }

    public static LocalSize ofByteArray(long length) {
        return new LocalSize(length);
    }

    public static LocalSize ofShortArray(long length) {
        return of(length, Short.BYTES);
    }

    public static LocalSize ofCharArray(long length) {
        return of(length, Character.BYTES);
    }

    public static LocalSize ofIntArray(long length) {
        return of(length, Integer.BYTES);
    }

    public static LocalSize ofLongArray(long length) {
        return of(length, Long.BYTES);
    }

    public static LocalSize ofFloatArray(long length) {
        return of(length, Float.BYTES);
    }

    public static LocalSize ofDoubleArray(long length) {
        return of(length, Double.BYTES);
    }

    /** Room for so many elements of a primitive type or a struct. */
    public static LocalSize ofArray(long length, Type elementType) {
        PointerIO<?> io = PointerIO.getInstance(elementType);
        if (io == null) {
            throw new IllegalArgumentException("Unknown element type: " + elementType.getTypeName());
        }
        return of(length, io.getTargetSize());
    }

    private static LocalSize of(long length, long elementBytes) {
        return new LocalSize(Math.multiplyExact(length, elementBytes));
    }
}
