package com.nativelibs4java.opencl.util;

/** The functions of two values that {@link ParallelMath} has kernels for. Those on bits need integers. */
public enum Fun2 {
    min("min(x, y)", "fmin(x, y)"),
    max("max(x, y)", "fmax(x, y)"),
    atan2("atan2(x, y)"),
    /** The absolute difference. */
    dist("max(x, y) - min(x, y)", "fabs(x - y)"),
    /** The remainder, with the sign of the first value. */
    modulo("x % y", "fmod(x, y)"),
    rshift("x >> y"),
    lshift("x << y"),
    xor("x ^ y"),
    bitOr("x | y"),
    bitAnd("x & y"),
    add("x + y"),
    substract("x - y"),
    multiply("x * y"),
    divide("x / y");

    private final String integral;
    private final String floating;

    Fun2(String expression) {
        this(expression, expression);
    }

    Fun2(String integral, String floating) {
        this.integral = integral;
        this.floating = floating;
    }

    /** The function of {@code x} and {@code y} in OpenCL C. */
    String expression(Primitive type) {
        return type.oclType.isFloating() ? floating : integral;
    }
}
