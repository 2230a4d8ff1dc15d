package org.ferrocl.transfers;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLPlatform;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.SplittableRandom;

/** A context and a queue on the default device, and data to move through them. */
final class Rig implements AutoCloseable {
    static final int MIB = 1 << 20;

    final CLContext context = CLContext.create(CLPlatform.getDefault().getMaxFlopsDevice());
    final CLCommandQueue queue = context.getMaxFlopsDevice().createCommandQueue();

    static byte[] noise(int size, long seed) {
        ByteBuffer bytes = ByteBuffer.allocate(size + Long.BYTES);
        for (SplittableRandom random = new SplittableRandom(seed); bytes.position() < size; ) {
            bytes.putLong(random.nextLong());
        }
        return Arrays.copyOf(bytes.array(), size);
    }

    static ByteBuffer direct(int size) {
        return ByteBuffer.allocateDirect(size).order(ByteOrder.nativeOrder());
    }

    static byte[] bytes(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return bytes;
    }

    static void check(boolean condition, String what) {
        if (!condition) {
            throw new AssertionError(what);
        }
    }

    /** Transfers a buffer of 2 MiB or more often enough for it to be pinned. */
    <B extends CLBuffer<?>> B reuse(B buffer) {
        for (int i = 0; i < 3; i++) {
            queue.putWriteBuffer(buffer, true);
        }
        return buffer;
    }

    /** What the device holds, read by a route that none of the host buffers is on. */
    byte[] contents(CLBuffer<?> buffer) {
        byte[] bytes = new byte[(int) buffer.getCLSize()];
        queue.putReadBuffer(buffer, 0, bytes.length, bytes);
        return bytes;
    }

    /** Checks that new data gets from the host buffer to the device, and other data back. */
    void checkBothWays(CLBuffer<ByteBuffer> buffer, long seed) {
        int size = buffer.getBuffer().capacity();
        byte[] out = noise(size, seed);
        buffer.getBuffer().duplicate().put(out);
        queue.putWriteBuffer(buffer, true);
        check(Arrays.equals(out, contents(buffer)), "the device has what the host wrote");

        byte[] back = noise(size, ~seed);
        queue.putWriteBuffer(buffer, 0, size, back).putReadBuffer(buffer, true);
        check(Arrays.equals(back, bytes(buffer.getBuffer())), "the host has what the device held");
    }

    @Override
    public void close() {
        if (!context.isReleased()) {
            context.release();
        }
    }
}
