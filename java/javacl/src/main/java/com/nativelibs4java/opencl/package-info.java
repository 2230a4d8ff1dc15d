/**
 * JavaCL's API on FerroCL. Start from {@link com.nativelibs4java.opencl.JavaCL}.
 *
 * <p>Every object is released once it is unreachable; {@code release()} does it at once. A command waits for the events
 * that it is given, passing over nulls, and returns its own event. It returns null instead if it blocks, if the array of
 * events is null, or if that holds {@link com.nativelibs4java.opencl.CLEvent#FIRE_AND_FORGET}.
 */
package com.nativelibs4java.opencl;
