package org.ferrocl.lwjgl;

import static org.ferrocl.lwjgl.Rig.ints;
import static org.ferrocl.lwjgl.Rig.pointers;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lwjgl.opencl.CL10.CL_INVALID_VALUE;
import static org.lwjgl.opencl.CL10.CL_MAP_READ;
import static org.lwjgl.opencl.CL10.CL_MAP_WRITE;
import static org.lwjgl.opencl.CL10.CL_MEM_COPY_HOST_PTR;
import static org.lwjgl.opencl.CL10.CL_MEM_USE_HOST_PTR;
import static org.lwjgl.opencl.CL10.CL_R;
import static org.lwjgl.opencl.CL10.CL_TRUE;
import static org.lwjgl.opencl.CL10.CL_UNSIGNED_INT32;
import static org.lwjgl.opencl.CL10.clCreateBuffer;
import static org.lwjgl.opencl.CL10.clEnqueueMapBuffer;
import static org.lwjgl.opencl.CL10.clEnqueueMapImage;
import static org.lwjgl.opencl.CL10.clEnqueueUnmapMemObject;
import static org.lwjgl.opencl.Util.checkCLError;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Test;
import org.lwjgl.BufferUtils;
import org.lwjgl.MemoryUtil;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CLMem;
import org.lwjgl.opencl.api.CLImageFormat;

class MemoryTest extends OnRig {
    private static final CLImageFormat FORMAT = new CLImageFormat(CL_R, CL_UNSIGNED_INT32);

    private final IntBuffer status = ints(1);
    private final PointerBuffer row = pointers(0);
    private final PointerBuffer slice = pointers(0);

    @Test
    void aMappingOfABufferCoversItsRange() {
        CLMem buffer = rig.buffer(1, 2, 3, 4);

        ByteBuffer mapping =
                clEnqueueMapBuffer(rig.queue, buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 4, 8, null, null, null);
        assertEquals(8, mapping.capacity());
        assertEquals(2, mapping.getInt(0));
        mapping.putInt(4, 30);
        checkCLError(clEnqueueUnmapMemObject(rig.queue, buffer, mapping, null, null));

        assertArrayEquals(new int[] {1, 2, 30, 4}, rig.read(buffer, 4));
    }

    @Test
    void aFailedMappingGivesItsStatus() {
        assertNull(clEnqueueMapBuffer(rig.queue, rig.buffer(1), CL_TRUE, CL_MAP_READ, 0, 64, null, null, status));
        assertEquals(CL_INVALID_VALUE, status.get(0));
    }

    @Test
    void aMappingTooLargeForAByteBufferIsRefused() {
        CLMem buffer = rig.buffer(1);
        TestDriver.swallow("clEnqueueMapBuffer");

        Exception refusal = assertThrows(
                IllegalArgumentException.class,
                () -> clEnqueueMapBuffer(
                        rig.queue, buffer, CL_TRUE, CL_MAP_READ, 0, (1L << 32) + 4096, null, null, null));

        assertTrue(refusal.getMessage().contains(String.valueOf(Integer.MAX_VALUE)), refusal.getMessage());
        assertEquals(0, TestDriver.count("clEnqueueMapBuffer"));
    }

    @Test
    void aMappingOfAnImageReachesItsLastPixelAndEndsWithTheImage() {
        onMapping(flat(), pointers(2, 5, 0), pointers(4, 3, 1), mapping -> {
            assertEquals(5 * 8 + 2, mapping.getInt(0));
            assertEquals(7 * 8 + 5, mapping.getInt(2 * (int) row.get(0) + 3 * 4));
            assertTrue(mapping.capacity() <= Math.max(3 * row.get(0) - 2 * 4, 2 * row.get(0) + 4 * 4));
        });
    }

    @Test
    void aMappingOfAnImageHasWholeRows() {
        onMapping(
                flat(),
                pointers(2, 1, 0),
                pointers(4, 3, 1),
                mapping -> assertEquals(3 * row.get(0), mapping.capacity()));
    }

    @Test
    void aMappingOfAVolumeReachesItsLastPixel() {
        CLMem volume =
                CLMem.createImage3D(rig.context, CL_MEM_COPY_HOST_PTR, FORMAT, 4, 4, 4, 0, 0, counting(256), null);

        onMapping(
                volume,
                pointers(0, 0, 1),
                pointers(4, 4, 3),
                mapping -> assertEquals(63, mapping.getInt((int) (2 * slice.get(0) + 3 * row.get(0) + 3 * 4))));
    }

    private CLMem flat() {
        return CLMem.createImage2D(rig.context, CL_MEM_COPY_HOST_PTR, FORMAT, 8, 8, 0, counting(256), null);
    }

    private void onMapping(CLMem image, PointerBuffer origin, PointerBuffer region, Consumer<ByteBuffer> check) {
        ByteBuffer mapping =
                clEnqueueMapImage(rig.queue, image, CL_TRUE, CL_MAP_READ, origin, region, row, slice, null, null, null);
        check.accept(mapping);
        checkCLError(clEnqueueUnmapMemObject(rig.queue, image, mapping, null, null));
    }

    @Test
    void theHostMemoryOfABufferIsFoundAgain() {
        IntBuffer host = ints(5, 6);
        ByteBuffer found =
                clCreateBuffer(rig.context, CL_MEM_USE_HOST_PTR, host, null).getInfoHostBuffer();

        assertEquals(MemoryUtil.getAddress(host), MemoryUtil.getAddress(found));
        assertEquals(8, found.capacity());
    }

    @Test
    void zeroingKeepsToTheRemainingElements() {
        IntBuffer values = ints(1, 2, 3, 4);
        BufferUtils.zeroBuffer(values.duplicate().position(1).limit(3));
        assertEquals(ints(1, 0, 0, 4), values);
    }

    @Test
    void zeroingAHeapBufferIsRefused() {
        assertThrows(IllegalArgumentException.class, () -> BufferUtils.zeroBuffer(IntBuffer.allocate(4)));
    }

    @Test
    void onlyADirectBufferHasAnAddress() throws Throwable {
        IntBuffer values = ints(1);
        assertEquals(MemoryUtil.getAddress(values), StockNatives.call("getBufferAddress", values));
        assertEquals(0L, StockNatives.call("getBufferAddress", IntBuffer.allocate(1)));
    }

    /** The jar wants four times the elements that a one-channel image has. */
    private static IntBuffer counting(int count) {
        return ints(IntStream.range(0, count).toArray());
    }
}
