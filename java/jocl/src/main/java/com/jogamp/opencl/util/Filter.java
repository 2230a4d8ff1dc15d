package com.jogamp.opencl.util;

/** Chooses among platforms or devices. */
public interface Filter<I> {
    boolean accept(I item);
}
