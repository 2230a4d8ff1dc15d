package com.jogamp.opencl;

import com.jogamp.opencl.CLException.CLInvalidValueException;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.ferrocl.Elements;
import org.ferrocl.Host;

/**
 * A memory object's NIO buffer, and the rules for which part of it a command moves.
 *
 * <p>A command starts at the position, or at 0 if the buffer has been filled or read to its limit. One without a size of
 * its own moves {@link #elements} from there.
 */
final class HostBuffer<B extends Buffer> {
    /** Null if the memory object has none. */
    final B buffer;

    final int elementSize;

    /** Made on first use. It is immutable, so threads may race to make it. */
    private Host memory;

    HostBuffer(B buffer) {
        this.buffer = buffer;
        elementSize = buffer == null ? 1 : Elements.size(buffer);
    }

    static <B extends Buffer> HostBuffer<B> none() {
        return new HostBuffer<>(null);
    }

    static ByteBuffer allocate(int elements, int elementSize) {
        long bytes = (long) elements * elementSize;
        if (bytes < 0 || bytes > Integer.MAX_VALUE) {
            throw new IllegalArgumentException(
                    elements + " elements take " + bytes + " bytes, but an NIO buffer holds 0 to " + Integer.MAX_VALUE
                            + " (2 GiB - 1). CLContext.createBuffer(long) makes larger buffers on the device.");
        }
        return ByteBuffer.allocateDirect((int) bytes).order(ByteOrder.nativeOrder());
    }

    /** JOCL 2.3.2 goes by the capacity, and 2.6.0 by the limit. */
    int elements() {
        if (buffer == null) {
            return 0;
        }
        int limit = buffer.limit();
        return limit != buffer.capacity() && StockRelease.IS_2_3 ? buffer.capacity() : limit;
    }

    long bytes() {
        return (long) elements() * elementSize;
    }

    Host memory() {
        Host known = memory;
        if (known == null) {
            if (buffer == null) {
                throw new CLInvalidValueException(
                        "the memory object has no host buffer; give it one with use() or cloneWith()");
            } else if (!buffer.isDirect()) {
                throw new IllegalArgumentException(
                        "The host buffer is not a direct buffer. Heap buffers and arrays go through the forms of putWriteBuffer and putReadBuffer that take an offset and a length.");
            }
            known = Host.of(buffer);
            memory = known;
        }
        return known;
    }

    /** The offset in bytes at which a command starts. */
    long start() {
        return buffer == null || !buffer.hasRemaining() ? 0 : (long) buffer.position() * elementSize;
    }

    /** The same, for a command that moves that many bytes in a row. */
    long startOf(long bytes) {
        long start = start();
        if (start != 0 && start + bytes > (long) buffer.capacity() * elementSize) {
            throw new CLInvalidValueException(
                    "moving " + bytes / elementSize + " elements would pass the end of the host buffer" + advice());
        }
        return start;
    }

    /** Adds to the refusal of a rectangle or an image that the position may be its cause. */
    CLException withPosition(CLInvalidValueException refusal) {
        if (start() == 0) {
            return refusal;
        }
        String message = refusal.getMessage();
        return new CLInvalidValueException(message.substring(0, message.lastIndexOf(" [error")) + advice());
    }

    private String advice() {
        return ". The host buffer has position " + buffer.position() + ", limit " + buffer.limit() + " and capacity "
                + buffer.capacity() + "; call rewind() to start at its first element";
    }

    /** A buffer over that many elements from {@code offset}, whatever the position and the limit. */
    @SuppressWarnings("unchecked") // A slice is of its buffer's type.
    HostBuffer<B> slice(long offset, long length) {
        if (buffer == null) {
            return this;
        }
        if (offset < 0 || length < 0 || length > buffer.capacity() - offset) {
            throw new IllegalArgumentException(length + " elements at offset " + offset
                    + " are not inside the host buffer, which has " + buffer.capacity());
        }
        return new HostBuffer<>((B) Elements.slice(buffer, (int) offset, (int) length));
    }
}
