package com.nativelibs4java.opencl;

import com.nativelibs4java.util.NIOUtils;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.bridj.Pointer;
import org.bridj.PointerIO;
import org.ferrocl.Elements;
import org.ferrocl.Host;
import org.ferrocl.Mapping;

/** A program's pointers and NIO buffers, in the forms that commands take. */
final class HostMemory {
    /** More than any transfer, and safe to add to an address. */
    private static final long UNBOUNDED = 1L << 60;

    private HostMemory() {}

    /** A pointer that does not know its size is taken on trust. */
    static Host of(Pointer<?> pointer) {
        if (pointer == null) {
            throw new IllegalArgumentException("The pointer is null");
        }
        long bytes = pointer.getValidBytes();
        return Host.at(pointer, pointer.getPeer(), bytes < 0 ? UNBOUNDED : bytes);
    }

    /** Refuses typed memory whose elements the device would read backwards. Bytes, on either side, have no order. */
    static void requireOrder(Pointer<?> pointer, long elementSize, ByteOrder device) {
        if (elementSize > 1
                && !pointer.order().equals(device)
                && pointer.getIO() != null
                && pointer.getIO().getTargetSize() > 1) {
            throw wrongOrder(device);
        }
    }

    /** The same for NIO. Elements on the heap are moved by value, and so in native order. */
    static void requireOrder(Buffer buffer, long elementSize, ByteOrder device) {
        if (elementSize > 1 && !(buffer instanceof ByteBuffer)) {
            ByteOrder order = buffer.isDirect() ? NIOUtils.getByteOrder(buffer) : ByteOrder.nativeOrder();
            if (!order.equals(device)) {
                throw wrongOrder(device);
            }
        }
    }

    private static IllegalArgumentException wrongOrder(ByteOrder device) {
        return new IllegalArgumentException("The context's byte order is " + device
                + ", but the host memory has the other one: fill and read it through order(context.getByteOrder())");
    }

    /** The elements of a primitive array in native order, padded with zeros to {@code length} of them. */
    static byte[] bytesOf(Object array, int length) {
        Buffer elements = NIOUtils.wrapArray(array);
        ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(length, Elements.size(elements)));
        NIOUtils.put(elements, bytes.order(ByteOrder.nativeOrder()));
        return bytes.array();
    }

    /** A mapping as a pointer, which keeps the memory object from the collector and is released with it. */
    static <T> Pointer<T> pointerTo(Mapping mapping, PointerIO<T> io, ByteOrder order) {
        Anchor anchor = new Anchor(mapping);
        Pointer<T> pointer = Pointer.pointerToAddress(mapping.address, mapping.length, io, anchor);
        return mapping.watch(pointer, view -> view.release()).order(order);
    }

    /** A releaser is what a pointer and all of its views refer to. */
    private static final class Anchor implements Pointer.Releaser {
        @SuppressWarnings("UnusedVariable") // Only held.
        private Mapping mapping;

        Anchor(Mapping mapping) {
            this.mapping = mapping;
        }

        @Override
        public void release(Pointer<?> pointer) {
            mapping = null;
        }
    }
}
