package com.nativelibs4java.opencl;

import com.nativelibs4java.util.NIOUtils;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.bridj.Pointer;
import org.bridj.PointerIO;
import org.ferrocl.Host;
import org.ferrocl.HostSource;

/**
 * A program's {@link Pointer} or NIO buffer, in the form that commands take. The device reads it as values of {@code
 * valueSize} bytes, so typed memory in the other byte order is refused.
 */
final class HostMemory {
    /** More than any transfer, and safe to add to an address. */
    private static final long UNBOUNDED = 1L << 60;

    final Object source;
    private final Host host;

    /** Null for bytes, which have no order. */
    private final ByteOrder order;

    /** For an NIO buffer or a pointer of the real BridJ, which tell nothing of a release and so may be asked once. */
    HostMemory(Object source) {
        if (source == null) {
            throw new IllegalArgumentException("The host memory is null");
        }
        this.source = source;
        if (source instanceof Buffer) {
            host = Host.of((Buffer) source);
            order = orderOf((Buffer) source);
        } else {
            Pointer<?> pointer = (Pointer<?>) source;
            // A pointer that does not know its size is taken on trust.
            host = Host.at(
                    pointer, pointer.getPeer(), pointer.getValidBytes() < 0 ? UNBOUNDED : pointer.getValidBytes());
            order = orderOf(pointer);
        }
    }

    Host holding(long valueSize, ByteOrder device) {
        requireOrder(order, valueSize, device);
        return host;
    }

    /** Any pointer or NIO buffer, for a call that this thread makes now. */
    static Host of(Object source, boolean written, long valueSize, ByteOrder device) {
        if (!(source instanceof HostSource)) {
            return new HostMemory(source).holding(valueSize, device);
        }
        if (valueSize > 1) {
            requireOrder(orderOf((Pointer<?>) source), valueSize, device);
        }
        return ((HostSource) source).host(written);
    }

    /** The same for a new memory object, which gets a copy or else lies in the memory. */
    static Host initial(Object source, boolean copy, long valueSize, ByteOrder device) {
        Host host = of(source, false, valueSize, device);
        return !copy && source instanceof HostSource ? ((HostSource) source).lastingHost(false) : host;
    }

    private static ByteOrder orderOf(Pointer<?> pointer) {
        PointerIO<?> io = pointer.getIO();
        return io != null && io.getTargetSize() > 1 ? pointer.order() : null;
    }

    private static ByteOrder orderOf(Buffer buffer) {
        if (buffer instanceof ByteBuffer) {
            return null;
        }
        // Elements on the heap are moved by value, and so in native order.
        return buffer.isDirect() ? NIOUtils.getByteOrder(buffer) : ByteOrder.nativeOrder();
    }

    private static void requireOrder(ByteOrder order, long valueSize, ByteOrder device) {
        if (valueSize > 1 && order != null && !order.equals(device)) {
            throw new IllegalArgumentException("The context's byte order is " + device + ", but the host memory's is "
                    + order + ": fill and read it through order(context.getByteOrder())");
        }
    }
}
