package com.jogamp.opencl;

/** Lets a resource stand in a try-with-resources statement. */
@SuppressWarnings("JavaLangClash") // The name is JOCL's.
public interface AutoCloseable extends java.lang.AutoCloseable {
    @Override
    void close();
}
