package com.nativelibs4java.opencl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The OpenCL name of what a getter asks for, such as {@code CL_DEVICE_NAME}. Programs list hardware through it. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface InfoName {
    String value();
}
