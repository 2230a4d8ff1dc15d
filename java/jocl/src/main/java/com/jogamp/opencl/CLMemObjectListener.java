package com.jogamp.opencl;

/** Hears when the driver has destroyed a memory object. */
public interface CLMemObjectListener {
    void memoryDeallocated(CLMemory<?> mem);
}
