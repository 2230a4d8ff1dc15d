package org.ferrocl.lowlevel;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.jogamp.common.nio.PointerBuffer;
import com.jogamp.opencl.llb.CL;
import java.nio.ByteBuffer;

/** A mapping is a buffer over exactly the mapped memory. */
final class MappingChecks extends Rig {
    public void aBufferIsMappedAndUnmappedFromAnyPosition() {
        long memory = buffer(counting(64));
        ByteBuffer mapped = cl.clEnqueueMapBuffer(
                queue, memory, CL.CL_TRUE, CL.CL_MAP_READ | CL.CL_MAP_WRITE, 8, 16, 0, null, null, status);
        assertEquals(counting(24).position(8), mapped);
        mapped.putLong(-1);
        ok(cl.clEnqueueUnmapMemObject(queue, memory, mapped, 0, null, null));
        assertEquals(counting(64).putLong(8, -1), contents(memory, 64));
    }

    public void aMappingFilledToItsEndIsNotTakenForItsNeighbour() {
        long memory = buffer(counting(64));
        ByteBuffer first = cl.clEnqueueMapBuffer(queue, memory, 1, CL.CL_MAP_WRITE, 0, 8, 0, null, null, status);
        ByteBuffer second = cl.clEnqueueMapBuffer(queue, memory, 1, CL.CL_MAP_WRITE, 8, 8, 0, null, null, status);
        ok(cl.clEnqueueUnmapMemObject(queue, memory, first.putLong(-1), 0, null, null));
        ok(cl.clFinish(queue));
        ok(cl.clEnqueueUnmapMemObject(queue, memory, second, 0, null, null));
        assertEquals(counting(64).putLong(0, -1), contents(memory, 64));
    }

    public void aPositionInTheHostBufferMayNameTheMapping() {
        ByteBuffer host = counting(64);
        long memory = created(cl.clCreateBuffer(context, CL.CL_MEM_USE_HOST_PTR, 64, host, status));
        cl.clEnqueueMapBuffer(queue, memory, 1, CL.CL_MAP_READ, 16, 8, 0, null, null, status);
        ok(cl.clEnqueueUnmapMemObject(queue, memory, host.position(16), 0, null, null));
    }

    public void aFlatImageIsMappedToItsLastPixel() {
        long image =
                created(cl.clCreateImage2D(context, CL.CL_MEM_COPY_HOST_PTR, rgba(), 4, 4, 0, counting(64), status));
        PointerBuffer rowPitch = words(0);
        ByteBuffer mapped = map(image, words(1, 2, 0), words(3, 2, 1), rowPitch, null);
        assertEquals(rowPitch.get(0) + 12, mapped.capacity());
        assertEquals(36, mapped.get(0));
        assertEquals(63, mapped.get(mapped.capacity() - 1));
        ok(cl.clEnqueueUnmapMemObject(queue, image, mapped, 0, null, null));
    }

    public void aVolumeIsMappedToItsLastPixel() {
        long image = created(
                cl.clCreateImage3D(context, CL.CL_MEM_COPY_HOST_PTR, rgba(), 2, 2, 4, 0, 0, counting(64), status));
        PointerBuffer rowPitch = words(0);
        PointerBuffer slicePitch = words(0);
        ByteBuffer mapped = map(image, words(0, 0, 1), words(2, 2, 3), rowPitch, slicePitch);
        assertEquals(2 * slicePitch.get(0) + rowPitch.get(0) + 8, mapped.capacity());
        assertEquals(16, mapped.get(0));
        assertEquals(63, mapped.get(mapped.capacity() - 1));
        ok(cl.clEnqueueUnmapMemObject(queue, image, mapped, 0, null, null));
    }

    private ByteBuffer map(
            long image, PointerBuffer origin, PointerBuffer region, PointerBuffer rowPitch, PointerBuffer slicePitch) {
        ByteBuffer mapped = cl.clEnqueueMapImage(
                queue, image, CL.CL_TRUE, CL.CL_MAP_READ, origin, region, rowPitch, slicePitch, 0, null, null, status);
        ok(status.get(0));
        return mapped;
    }
}
