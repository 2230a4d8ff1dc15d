package com.nativelibs4java.opencl;

import java.nio.ByteOrder;
import org.bridj.Pointer;
import org.bridj.PointerIO;
import org.ferrocl.Mapping;

/** Ties a pointer to a mapping. It is the pointer's releaser, as that is what all of the pointer's views refer to. */
final class MappedPointer implements Pointer.Releaser {
    @SuppressWarnings("UnusedVariable") // Only held.
    private Mapping mapping;

    private MappedPointer(Mapping mapping) {
        this.mapping = mapping;
    }

    /** A pointer that keeps the memory object from the collector, and is released with it. */
    static <T> Pointer<T> to(Mapping mapping, PointerIO<T> io, ByteOrder order) {
        Pointer<T> pointer = Pointer.pointerToAddress(mapping.address, mapping.length, io, new MappedPointer(mapping));
        return mapping.watch(pointer, view -> view.release()).order(order);
    }

    @Override
    public void release(Pointer<?> pointer) {
        mapping = null;
    }
}
