package org.ferrocl.lowlevel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.impl.CLImageDescImpl;
import com.jogamp.opencl.llb.impl.CLImpl20;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;

/** Uses our low level with no {@code PointerBuffer}, the one type that needs GlueGen's native library. */
public final class WithoutGlueGenNative {
    private WithoutGlueGenNative() {}

    public static void main(String[] args) {
        assertTrue(CLImpl20.isAvailable());
        assertNotEquals(0, CLImpl20.getAddressTable().getAddressFor("clSVMAlloc"));

        CL cl = new CLImpl20();
        IntBuffer status = Rig.bytes(4).asIntBuffer();
        long context = cl.clCreateContextFromType(null, CL.CL_DEVICE_TYPE_ALL, null, status);
        Rig.ok(status.get(0));
        long memory = cl.clCreateBuffer(context, CL.CL_MEM_COPY_HOST_PTR, 24, ByteBuffer.allocate(24), null);
        ByteBuffer size = Rig.bytes(8);
        Rig.ok(cl.clGetMemObjectInfo(memory, CL.CL_MEM_SIZE, 8, size, null));
        assertEquals(24, size.getLong(0));
        Rig.ok(cl.clReleaseMemObject(memory));
        Rig.ok(cl.clReleaseContext(context));

        CLImageDescImpl description = CLImageDescImpl.create();
        CLImageDescImpl.derefPointer(description.getDirectBufferAddress()).setImageDepth(7);
        assertEquals(7, description.getImageDepth());
    }
}
