package org.ferrocl.lwjgl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE_ALL;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE_GPU;
import static org.lwjgl.opencl.CL10.CL_MEM_COPY_HOST_PTR;
import static org.lwjgl.opencl.CL10.CL_TRUE;
import static org.lwjgl.opencl.CL10.clBuildProgram;
import static org.lwjgl.opencl.CL10.clCreateBuffer;
import static org.lwjgl.opencl.CL10.clCreateCommandQueue;
import static org.lwjgl.opencl.CL10.clCreateKernel;
import static org.lwjgl.opencl.CL10.clCreateProgramWithSource;
import static org.lwjgl.opencl.CL10.clEnqueueReadBuffer;
import static org.lwjgl.opencl.CL10.clEnqueueTask;
import static org.lwjgl.opencl.CL10.clFinish;
import static org.lwjgl.opencl.CL10.clReleaseContext;
import static org.lwjgl.opencl.Util.checkCLError;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Objects;
import org.lwjgl.BufferUtils;
import org.lwjgl.LWJGLException;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL;
import org.lwjgl.opencl.CLCommandQueue;
import org.lwjgl.opencl.CLContext;
import org.lwjgl.opencl.CLContextCallback;
import org.lwjgl.opencl.CLDevice;
import org.lwjgl.opencl.CLKernel;
import org.lwjgl.opencl.CLMem;
import org.lwjgl.opencl.CLPlatform;
import org.lwjgl.opencl.CLProgram;

/** A context and a queue on the first device. */
final class Rig implements AutoCloseable {
    /** Its kernel {@code k} stores 42. */
    static final String SOURCE = "kernel void k(global int* out) { *out = 42; }";

    final CLPlatform platform;
    final CLDevice device;
    final CLContext context;
    final CLCommandQueue queue;

    Rig() {
        this(null);
    }

    Rig(CLContextCallback callback) {
        try {
            CL.create();
            device = firstDevice();
            platform = device.getPlatform();
            context = CLContext.create(platform, List.of(device), callback, null);
        } catch (LWJGLException e) {
            throw new AssertionError(e);
        }
        queue = clCreateCommandQueue(context, device, 0, null);
    }

    private static CLDevice firstDevice() {
        int type = "gpu".equals(System.getenv("FERROCL_DEVICE")) ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_ALL;
        return CLPlatform.getPlatforms().stream()
                .map(platform -> platform.getDevices(type))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow()
                .get(0);
    }

    static PointerBuffer pointers(long... values) {
        return BufferUtils.createPointerBuffer(values.length).put(values).flip();
    }

    static IntBuffer ints(int... values) {
        return BufferUtils.createIntBuffer(values.length).put(values).flip();
    }

    static ByteBuffer bytes(String text) {
        return bytes(text.getBytes(UTF_8));
    }

    static ByteBuffer bytes(byte[] content) {
        return BufferUtils.createByteBuffer(content.length).put(content).flip();
    }

    PointerBuffer devices() {
        return pointers(device.getPointer());
    }

    CLMem buffer(int... values) {
        return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, ints(values), null);
    }

    int[] read(CLMem buffer, int count) {
        IntBuffer host = BufferUtils.createIntBuffer(count);
        checkCLError(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, host, null, null));
        int[] values = new int[count];
        host.get(values);
        return values;
    }

    CLProgram program(String source) {
        return clCreateProgramWithSource(context, source, null);
    }

    CLProgram build(CLProgram program) {
        checkCLError(clBuildProgram(program, device, "", null));
        return program;
    }

    /** Runs the kernel {@code k} of a built program, and gives what it stored. */
    int run(CLProgram program) {
        CLMem out = buffer(0);
        CLKernel kernel = clCreateKernel(program, "k", null).setArg(0, out);
        checkCLError(clEnqueueTask(queue, kernel, null, null));
        return read(out, 1)[0];
    }

    @Override
    public void close() {
        clFinish(queue);
        clReleaseContext(context);
    }
}
