package org.ferrocl.jocl;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLException;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLSubBuffer;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import org.junit.jupiter.api.Test;

/** Sizes and offsets beyond an int. Only small windows are touched, so a CPU device commits little memory. */
class LargeBuffersTest extends OnDevice {
    private static final long GIB = 1L << 30;

    @Test
    void everyCommandReachesTheFarEnd() {
        long size = Math.min(5 * GIB, device.getMaxMemAllocSize() / 4096 * 4096);
        assumeTrue(size > 2 * GIB + 8192, "the device allows a buffer above 2 GiB");
        long last = size - 4096;
        long before = last - 4096;
        byte[] data = noise(4096, 1);
        CLBuffer<?> buffer = context.createBuffer(size);
        assertEquals(size, buffer.getCLSize());

        queue.putWriteBuffer(buffer, last, 4096, data).putCopyBuffer(buffer, buffer, last, before, 4096, null);
        ByteBuffer window = queue.putMapBuffer(buffer, CLMemory.Map.READ, before, 4096, true);
        assertArrayEquals(data, bytesOf(window));
        queue.putUnmapMemory(buffer, window);

        CLSubBuffer<?> part = buffer.createSubBuffer(last, 4096L);
        assertEquals(last, part.getCLOffsetLong());
        assertArrayEquals(data, contentsOf(part));
        queue.putTask(kernel("store").putArg(part).putArg(42))
                .putFillBuffer(buffer, IntBuffer.wrap(new int[] {7}), last + 4, 4);
        int[] back = new int[2];
        queue.putReadBuffer(buffer, last, 8, back);
        assertArrayEquals(new int[] {42, 7}, back);

        assertRefused(ArithmeticException.class, part::getCLOffset, "getCLOffsetLong");
        assertRefused(ArithmeticException.class, buffer::getCLCapacity, "getCLSize");
        assertRefused(CLException.class, () -> queue.putMapBuffer(buffer, CLMemory.Map.READ, true), "2 GiB");
        queue.finish();
        assertEquals(0, buffer.getMapCount());
    }

    @Test
    void sizesAreNeverTruncated() {
        assertRefused(
                IllegalArgumentException.class, () -> context.createFloatBuffer((1 << 30) + 4), "4294967312", "2 GiB");
        assertRefused(IllegalArgumentException.class, () -> context.createDoubleBuffer(1 << 28), "2 GiB");
        assertRefused(
                IllegalArgumentException.class, () -> context.createLongBuffer(Integer.MIN_VALUE + 1), "-2147483647");
        assertRefused(
                IllegalArgumentException.class,
                () -> context.createFloatBuffer(64).createSubBuffer(0, (1 << 30) + 4),
                "1073741828",
                "64");
    }

    @Test
    void aBufferAboveTheDevicesLimitNamesIt() {
        assumeTrue(isPocl(device.getPlatform()), "NVIDIA allocates on first use");
        assertRefused(
                CLException.class,
                () -> context.createBuffer(1L << 50),
                "1125899906842624",
                "" + device.getMaxMemAllocSize());
    }
}
