package org.ferrocl.lowlevel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.common.nio.PointerBuffer;
import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.CL20;
import com.jogamp.opencl.llb.impl.CLImageDescImpl;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;

/** What OpenCL 1.2 and 2.0 add, which JOCL 2.3.2 lacks. */
final class NewerVersionChecks extends Rig {
    private final CL20 cl20 = (CL20) cl;

    public void aFillTakesItsPatternAndEventFromTheHeap() {
        long memory = buffer(bytes(12));
        IntBuffer pattern = IntBuffer.wrap(new int[] {1, 2}).position(1);
        PointerBuffer event = PointerBuffer.allocate(2).position(1);
        ok(cl20.clEnqueueFillBuffer(queue, memory, pattern, 4, 4, 8, 0, null, event));
        assertEquals(0, event.get(0));
        ok(cl.clWaitForEvents(1, words(event.get(1))));
        assertEquals(bytes(12).putInt(4, 2).putInt(8, 2), contents(memory, 12));
        refused(() -> cl20.clEnqueueFillBuffer(queue, memory, pattern, 8, 0, 8, 0, null, null), "pattern", "8", "4");
    }

    public void anImageIsCreatedFromItsDescription() {
        CLImageDescImpl description = CLImageDescImpl.create()
                .setImageType(CL20.CL_MEM_OBJECT_IMAGE2D_ARRAY)
                .setImageWidth(4)
                .setImageHeight(2)
                .setImageArraySize(2);
        int copy = CL.CL_MEM_COPY_HOST_PTR;
        refused(() -> cl20.clCreateImage(context, copy, rgba(), description, bytes(63), status), "64", "63");
        long image = created(cl20.clCreateImage(context, copy, rgba(), description, counting(64), status));
        ByteBuffer layer = bytes(32);
        ok(cl.clEnqueueReadImage(queue, image, 1, words(0, 0, 1), words(4, 2, 1), 0, 0, layer, 0, null, null));
        assertEquals(counting(64).position(32), layer);
    }

    public void aQueueTakesItsPropertiesFromAnArray() {
        long[] properties = {-1, CL.CL_QUEUE_PROPERTIES, CL.CL_QUEUE_PROFILING_ENABLE, 0};
        long profiled = cl20.clCreateCommandQueueWithProperties(context, device, properties, 1, null, 0);
        ByteBuffer flags = bytes(8);
        ok(cl.clGetCommandQueueInfo(profiled, CL.CL_QUEUE_PROPERTIES, 8, flags, null));
        assertEquals(CL.CL_QUEUE_PROFILING_ENABLE, flags.getLong(0));
        ok(cl.clReleaseCommandQueue(profiled));
    }

    public void sharedMemoryIsABufferOfItsFullSize() {
        ByteBuffer shared = cl20.clSVMAlloc(context, CL.CL_MEM_READ_WRITE, 64, 0);
        assertEquals(64, shared.capacity());
        ok(cl20.clEnqueueSVMMemcpy(queue, CL.CL_TRUE, shared, counting(64), 64, 0, null, null));
        ok(cl20.clEnqueueSVMMemFill(queue, shared, bytes(1), 1, 8, 0, null, null));
        ByteBuffer back = bytes(64);
        ok(cl20.clEnqueueSVMMemcpy(queue, CL.CL_TRUE, back, shared, 64, 0, null, null));
        assertEquals(counting(64).putLong(0, 0), back);

        ByteBuffer heap = ByteBuffer.allocate(64);
        refused(() -> cl20.clEnqueueSVMMemcpy(queue, CL.CL_TRUE, shared, bytes(128), 65, 0, null, null), "65", "64");
        refused(() -> cl20.clEnqueueSVMMemFill(queue, shared, bytes(1), 1, 65, 0, null, null), "svm_ptr", "65", "64");
        refused(() -> cl20.clEnqueueSVMMemFill(queue, heap, bytes(1), 1, 8, 0, null, null), "svm_ptr", "direct");
        cl20.clSVMFree(context, shared);
    }

    public void aNameInBytesEndsWithItsArray() {
        byte[] name = "clIcdGetPlatformIDsKHR".getBytes(StandardCharsets.US_ASCII);
        assertNotNull(cl20.clGetExtensionFunctionAddressForPlatform(platform, name, 0));
        assertNull(cl20.clGetExtensionFunctionAddressForPlatform(platform, name, 1));
    }

    public void aFunctionThatThePlatformLacksThrows() {
        String message = assertThrows(UnsupportedOperationException.class, () -> cl20.clTerminateContextKHR(context))
                .getMessage();
        assertTrue(message.contains("clTerminateContextKHR"), message);
    }
}
