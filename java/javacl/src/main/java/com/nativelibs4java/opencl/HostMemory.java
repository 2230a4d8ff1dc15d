package com.nativelibs4java.opencl;

import com.nativelibs4java.util.NIOUtils;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.bridj.Pointer;
import org.bridj.PointerIO;
import org.ferrocl.Host;

/** A program's {@link Pointer} or NIO buffer, in the form that commands take. */
final class HostMemory {
    /** More than any transfer, and safe to add to an address. */
    private static final long UNBOUNDED = 1L << 60;

    private final Object source;
    private final Host host;

    /** Null for bytes, which have no order. */
    private final ByteOrder order;

    private HostMemory(Object source, Host host, ByteOrder order) {
        this.source = source;
        this.host = host;
        this.order = order;
    }

    static HostMemory of(Object pointerOrBuffer) {
        if (pointerOrBuffer == null) {
            throw new IllegalArgumentException("The host memory is null");
        }
        if (pointerOrBuffer instanceof Buffer) {
            Buffer buffer = (Buffer) pointerOrBuffer;
            // Elements on the heap are moved by value, and so in native order.
            ByteOrder order = buffer.isDirect() ? NIOUtils.getByteOrder(buffer) : ByteOrder.nativeOrder();
            return new HostMemory(buffer, Host.of(buffer), buffer instanceof ByteBuffer ? null : order);
        }
        Pointer<?> pointer = (Pointer<?>) pointerOrBuffer;
        PointerIO<?> io = pointer.getIO();
        ByteOrder order = io != null && io.getTargetSize() > 1 ? pointer.order() : null;
        return new HostMemory(pointer, Host.at(pointer, pointer.getPeer(), length(pointer)), order);
    }

    /** A released pointer has no bytes, and one that does not know its size is taken on trust. */
    private static long length(Pointer<?> pointer) {
        long bytes = pointer.getValidBytes();
        return bytes < 0 ? UNBOUNDED : bytes;
    }

    /** Whether {@link #of} would give the like of this again. */
    boolean isOf(Object pointerOrBuffer) {
        return pointerOrBuffer == source && (source instanceof Buffer || length((Pointer<?>) source) == host.length());
    }

    /** The memory, unless the device would read its values of {@code valueSize} bytes backwards. */
    Host holding(long valueSize, ByteOrder device) {
        if (valueSize > 1 && order != null && !order.equals(device)) {
            throw new IllegalArgumentException("The context's byte order is " + device + ", but the host memory's is "
                    + order + ": fill and read it through order(context.getByteOrder())");
        }
        if (host.length() == 0 && source instanceof Pointer) {
            throw new IllegalArgumentException(
                    "The pointer has no bytes left: it was released, or points past its end");
        }
        return host;
    }
}
