package com.nativelibs4java.opencl.util;

import java.lang.invoke.MethodType;
import org.ferrocl.javacl.Kernels;

/** The scalar types of OpenCL C, by their names in Java. */
public enum OpenCLType {
    Int(Integer.class, "int", 4),
    Char(Character.class, "short", 2),
    Long(Long.class, "long", 8),
    Short(Short.class, "short", 2),
    Byte(Byte.class, "char", 1),
    Double(Double.class, "double", 8),
    Float(Float.class, "float", 4),
    Half(null, "half", 2);

    /** The boxed Java type, or null if there is none. */
    public final Class<?> type;

    final int size;
    private final String name;

    OpenCLType(Class<?> type, String name, int size) {
        this.type = type;
        this.name = name;
        this.size = size;
    }

    public String toCType() {
        return name;
    }

    /** The type of a class of numbers, boxed or not. */
    public static OpenCLType fromClass(Class<? extends Number> numbers) {
        Class<?> boxed = MethodType.methodType(numbers).wrap().returnType();
        for (OpenCLType candidate : values()) {
            if (candidate.type == boxed) {
                return candidate;
            }
        }
        throw new IllegalArgumentException("OpenCL has no type for " + numbers.getName());
    }

    boolean isFloating() {
        return this == Float || this == Double || this == Half;
    }

    /** The name of a vector of this type, or for one channel, of the type itself. */
    String vector(int channels) {
        return channels == 1 ? name : name + channels;
    }

    /** What a source must say before it uses the type. */
    String pragmas() {
        return this == Double ? Kernels.DOUBLES : this == Half ? "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" : "";
    }
}
