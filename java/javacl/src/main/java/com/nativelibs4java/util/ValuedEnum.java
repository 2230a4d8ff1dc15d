package com.nativelibs4java.util;

/** An enum constant that stands for a number of the OpenCL API. */
public interface ValuedEnum {
    long value();
}
