package org.ferrocl.lowlevel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.common.nio.PointerBuffer;
import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.impl.CLImageFormatImpl;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;

/** The driver never gets a pointer to less memory than it will touch, and calls that fit still work. */
final class ExtentChecks extends Rig {
    private final long memory = buffer(counting(256));

    public void eachKindOfBufferHoldsItsBytesAndNoMore() {
        ByteBuffer bytes = bytes(64);
        for (Buffer host : views(bytes)) {
            bytes.put(new byte[64]).clear();
            refused(() -> read(memory, 65, host), "clEnqueueReadBuffer", "65", "64");
            assertEquals(bytes(64), bytes);
            ok(read(memory, 64, host));
            assertEquals(counting(64), bytes);
        }
    }

    private static List<Buffer> views(ByteBuffer bytes) {
        return List.of(
                bytes,
                bytes.asShortBuffer(),
                bytes.asCharBuffer(),
                bytes.asIntBuffer(),
                bytes.asFloatBuffer(),
                bytes.asLongBuffer(),
                bytes.asDoubleBuffer());
    }

    public void aRefusedWriteChangesNothing() {
        refused(() -> write(memory, 64, bytes(64).asIntBuffer().position(4)), "clEnqueueWriteBuffer", "64", "48");
        assertEquals(counting(256), contents(memory, 256));
    }

    public void aBufferIsUsedFromItsPositionToItsCapacity() {
        ByteBuffer host = bytes(64);
        ok(read(memory, 48, host.asIntBuffer().position(4).limit(5)));
        assertEquals(counting(48), host.slice(16, 48));
    }

    public void readOnlyMemoryIsReadButNotWritten() {
        ByteBuffer host = bytes(64);
        for (Buffer view : views(host.asReadOnlyBuffer().order(host.order()))) {
            refused(() -> read(memory, 64, view), "clEnqueueReadBuffer", "read-only");
        }
        refused(
                () -> cl.clGetDeviceInfo(device, CL.CL_DEVICE_TYPE, 8, host.asReadOnlyBuffer(), null),
                "param_value",
                "read-only");
        assertEquals(bytes(64), host);
        ok(write(memory, 64, host.asReadOnlyBuffer()));
        assertEquals(host, contents(memory, 64));
    }

    public void rectanglesAndImagesMustFitTheHostBuffer() {
        PointerBuffer zero = words(0, 0, 0);
        refused(
                () -> cl.clEnqueueReadBufferRect(
                        queue, memory, 1, zero, zero, words(16, 16, 1), 0, 0, 0, 0, bytes(64), 0, null, null),
                "256",
                "64");
        refused(() -> cl.clCreateImage2D(context, CL.CL_MEM_COPY_HOST_PTR, rgba(), 8, 8, 0, bytes(64), status), "256");
        long image = created(cl.clCreateImage2D(context, 0, rgba(), 8, 8, 0, null, status));
        refused(
                () -> cl.clEnqueueReadImage(queue, image, 1, zero, words(8, 8, 1), 0, 0, bytes(255), 0, null, null),
                "256",
                "255");
    }

    public void listsMustHoldTheirCount() {
        long event = created(cl.clCreateUserEvent(context, status));
        ok(cl.clSetUserEventStatus(event, CL.CL_COMPLETE));
        ok(cl.clWaitForEvents(1, words(event)));
        refused(() -> cl.clWaitForEvents(2, words(event)), "clWaitForEvents", "events", "16", "8");
        refused(() -> cl.clWaitForEvents(-1, words(event)), "clWaitForEvents", "events");
        refused(
                () -> cl.clEnqueueWriteBuffer(queue, memory, 1, 0, 8, bytes(8), 2, words(event), null),
                "event_wait_list");
        assertEquals(counting(256), contents(memory, 256));
    }

    public void anEventNeedsRoom() {
        PointerBuffer full = words(0).put(0);
        refused(() -> cl.clEnqueueWriteBuffer(queue, memory, 1, 0, 8, bytes(8), 0, null, full), "event", "8");
        assertEquals(counting(256), contents(memory, 256));
    }

    public void coordinatesNeedThreeElements() {
        PointerBuffer zero = words(0, 0, 0);
        refused(
                () -> cl.clEnqueueCopyBufferRect(
                        queue, memory, memory, zero, zero, words(1, 1), 0, 0, 0, 0, 0, null, null),
                "region",
                "24",
                "16");
    }

    public void aQueryMayOverstateItsRoomIfTheAnswerFits() {
        ByteBuffer units = bytes(4);
        ok(cl.clGetDeviceInfo(device, CL.CL_DEVICE_MAX_COMPUTE_UNITS, 1024, units, null));
        assertTrue(units.getInt(0) > 0);
        refused(() -> cl.clGetPlatformInfo(platform, CL.CL_PLATFORM_VERSION, 1024, units, null), "param_value", "4");
        assertEquals(CL.CL_INVALID_VALUE, cl.clGetPlatformInfo(platform, CL.CL_PLATFORM_VERSION, 4, units, null));
        assertEquals(CL.CL_INVALID_VALUE, cl.clGetPlatformInfo(platform, -1, 1024, units, null));
    }

    public void aListingMayOverstateItsRoomIfTheAnswerFits() {
        ok(cl.clGetPlatformIDs(0, null, status));
        PointerBuffer platforms = PointerBuffer.allocateDirect(status.get(0));
        ok(cl.clGetPlatformIDs(100, platforms, null));
        assertTrue(IntStream.range(0, platforms.capacity()).anyMatch(i -> platforms.get(i) == platform));
        refused(
                () -> cl.clGetSupportedImageFormats(
                        context, CL.CL_MEM_READ_ONLY, CL.CL_MEM_OBJECT_IMAGE2D, 100, CLImageFormatImpl.create(), null),
                "formats");
    }

    public void propertiesEndWithTheirBuffer() {
        ByteBuffer behind = counting(64).putLong(0, CL.CL_CONTEXT_PLATFORM).putLong(8, platform);
        PointerBuffer unterminated = PointerBuffer.wrap(behind.slice(0, 16).order(behind.order()));
        ok(cl.clReleaseContext(created(cl.clCreateContext(unterminated, words(device), null, status))));
    }

    public void aMappingPastTwoGibibytesIsRefused() {
        refused(
                () -> cl.clEnqueueMapBuffer(
                        queue, memory, 1, CL.CL_MAP_READ, 0, (1L << 32) + 64, 0, null, null, status),
                "clEnqueueMapBuffer",
                "4294967360",
                "2147483647");
        assertNull(cl.clEnqueueMapBuffer(queue, memory, 1, CL.CL_MAP_READ, 0, 257, 0, null, null, status));
        assertEquals(CL.CL_INVALID_VALUE, status.get(0));
    }

    public void heapMemoryIsCopiedFromItsOffset() {
        int[] errors = {7, 7, 7};
        IntBuffer heap = IntBuffer.wrap(new int[] {1, 2, 3, 4, 5}).position(1).slice();
        long copy = cl.clCreateBuffer(context, CL.CL_MEM_COPY_HOST_PTR, 12, heap.position(1), errors, 1);
        assertEquals(IntBuffer.wrap(new int[] {7, 0, 7}), IntBuffer.wrap(errors));
        assertEquals(IntBuffer.wrap(new int[] {3, 4, 5}), contents(copy, 12).asIntBuffer());
        refused(() -> cl.clCreateBuffer(context, CL.CL_MEM_COPY_HOST_PTR, 13, heap, errors, 1), "13", "12");
        assertEquals(0, cl.clCreateBuffer(context, 0, 0, null, errors, 1));
        assertEquals(CL.CL_INVALID_BUFFER_SIZE, errors[1]);
        errors[1] = Integer.MIN_VALUE;
        ok(cl.clReleaseMemObject(cl.clCreateBuffer(context, 0, 4, null, errors, 1)));
        ok(errors[1]);
        refused(() -> cl.clCreateBuffer(context, 0, 4, null, IntBuffer.allocate(0)), "errcode_ret", "needs 4 bytes");
    }

    public void heapMemoryCannotBackABuffer() {
        refused(
                () -> cl.clCreateBuffer(context, CL.CL_MEM_USE_HOST_PTR, 64, ByteBuffer.allocate(64), status),
                "clCreateBuffer",
                "direct");
    }

    public void aTransferTakesNoHeapBuffer() {
        assertThrows(RuntimeException.class, () -> write(memory, 64, ByteBuffer.allocate(64)));
        assertEquals(counting(256), contents(memory, 256));
    }
}
