package com.nativelibs4java.opencl.util;

/** The functions of one value that {@link ParallelMath} has kernels for. From {@link #log} on, they need floating point. */
public enum Fun1 {
    /** 1 for zero, and else 0. */
    not,
    /** Flips the bits of an integer. */
    complement,
    abs,
    log,
    exp,
    sqrt,
    sin,
    cos,
    tan,
    atan,
    asin,
    acos,
    sinh,
    cosh,
    tanh,
    asinh,
    acosh,
    atanh;

    /** The function of {@code x} in OpenCL C, where {@code T} is its type. */
    String expression(Primitive type) {
        switch (this) {
            case not:
                return "x == (T) 0 ? (T) 1 : (T) 0";
            case complement:
                return "~x";
            case abs:
                return type.oclType.isFloating() ? "fabs(x)" : type.converted("abs(x)", type);
            default:
                return name() + "(x)";
        }
    }
}
