package org.ferrocl.bench.binding;

import static org.lwjgl.opencl.CL11.*;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CLEventCallback;
import org.lwjgl.opencl.CLImageFormat;

final class Lwjgl3 extends Binding {
    private static final long DEVICE = device();
    private static final long CONTEXT = clCreateContext(null, DEVICE, null, 0, null);

    private final IntBuffer status = BufferUtils.createIntBuffer(1);
    private final PointerBuffer one = BufferUtils.createPointerBuffer(1);
    private final PointerBuffer origin = BufferUtils.createPointerBuffer(3);
    private final PointerBuffer region = BufferUtils.createPointerBuffer(3);
    private final long queue = made(clCreateCommandQueue(CONTEXT, DEVICE, 0, status));
    private long program;
    private long kernel;
    private CLEventCallback callback;

    private static long device() {
        PointerBuffer platforms = BufferUtils.createPointerBuffer(MOST_PLATFORMS);
        PointerBuffer device = BufferUtils.createPointerBuffer(1);
        IntBuffer count = BufferUtils.createIntBuffer(1);
        check(clGetPlatformIDs(platforms, count));
        for (int i = 0; i < count.get(0); i++) {
            if (clGetDeviceIDs(platforms.get(i), DEVICE_TYPE, device, (IntBuffer) null) == CL_SUCCESS) {
                return device.get(0);
            }
        }
        throw noDevice();
    }

    private long made(long handle) {
        check(status.get(0));
        return handle;
    }

    private void frame(int x, int y, int width, int height) {
        origin.put(0, x).put(1, y);
        region.put(0, width).put(1, height).put(2, 1);
    }

    @Override
    public void prepare(String source) {
        program = made(clCreateProgramWithSource(CONTEXT, source, status));
        check(clBuildProgram(program, DEVICE, "", null, 0));
        kernel = made(clCreateKernel(program, KERNEL, status));
        callback = CLEventCallback.create((event, state, data) -> notified.incrementAndGet());
    }

    @Override
    public Block block(int size, int skew) {
        return new Buffer(size, skew);
    }

    @Override
    public Mirror image(int side) {
        CLImageFormat format = CLImageFormat.create().set(CL_RGBA, CL_UNSIGNED_INT8);
        long image =
                made(clCreateImage2D(CONTEXT, CL_MEM_READ_WRITE, format, side, side, 0, (ByteBuffer) null, status));
        return new Memory(image, allocate(side * side * 4, 0)) {
            @Override
            public void write(boolean blocking) {
                frame(0, 0, side, side);
                check(clEnqueueWriteImage(queue, mem, blocking, origin, region, 0, 0, host, null, null));
            }

            @Override
            public void read() {
                frame(0, 0, side, side);
                check(clEnqueueReadImage(queue, mem, true, origin, region, 0, 0, host, null, null));
            }
        };
    }

    @Override
    public void setArguments(Block out, Block x, Block y, int a, int b, float c) {
        check(clSetKernelArg1p(kernel, 0, ((Buffer) out).mem));
        check(clSetKernelArg1p(kernel, 1, ((Buffer) x).mem));
        check(clSetKernelArg1p(kernel, 2, ((Buffer) y).mem));
        check(clSetKernelArg1i(kernel, 3, a));
        check(clSetKernelArg1i(kernel, 4, b));
        check(clSetKernelArg1f(kernel, 5, c));
    }

    @Override
    public void launch(int items) {
        check(clEnqueueNDRangeKernel(queue, kernel, 1, null, one.put(0, items), null, null, null));
    }

    @Override
    public void finish() {
        check(clFinish(queue));
    }

    @Override
    public void createAndReleaseBuffer(int size) {
        check(clReleaseMemObject(createBuffer(size)));
    }

    @Override
    public void createAndReleaseKernel() {
        check(clReleaseKernel(made(clCreateKernel(program, KERNEL, status))));
    }

    @Override
    public int computeUnits() {
        check(clGetDeviceInfo(DEVICE, CL_DEVICE_MAX_COMPUTE_UNITS, status, null));
        return status.get(0);
    }

    private long createBuffer(int size) {
        return made(clCreateBuffer(CONTEXT, CL_MEM_READ_WRITE, size, status));
    }

    private abstract static class Memory extends HostMirror {
        final long mem;

        Memory(long mem, ByteBuffer host) {
            super(host);
            this.mem = mem;
        }

        @Override
        public void release() {
            check(clReleaseMemObject(mem));
        }
    }

    private final class Buffer extends Memory implements Block {
        Buffer(int size, int skew) {
            super(createBuffer(size), allocate(size, skew));
        }

        @Override
        public void write(boolean blocking) {
            check(clEnqueueWriteBuffer(queue, mem, blocking, 0, host, null, null));
        }

        @Override
        public void write(Window w) {
            frame(w.x(), w.y(), w.width(), w.height());
            check(clEnqueueWriteBufferRect(
                    queue, mem, true, origin, origin, region, w.pitch(), 0, w.pitch(), 0, host, null, null));
        }

        @Override
        public void write(int[] array) {
            check(clEnqueueWriteBuffer(queue, mem, true, 0, array, null, null));
        }

        @Override
        public void read() {
            check(clEnqueueReadBuffer(queue, mem, true, 0, host, null, null));
        }

        @Override
        public void read(Window w) {
            frame(w.x(), w.y(), w.width(), w.height());
            check(clEnqueueReadBufferRect(
                    queue, mem, true, origin, origin, region, w.pitch(), 0, w.pitch(), 0, host, null, null));
        }

        @Override
        public void read(int[] array) {
            check(clEnqueueReadBuffer(queue, mem, true, 0, array, null, null));
        }

        @Override
        public int peek() {
            ByteBuffer mapped =
                    clEnqueueMapBuffer(queue, mem, true, CL_MAP_READ, 0, host.capacity(), null, null, status, null);
            int first = mapped.getInt(0);
            check(clEnqueueUnmapMemObject(queue, mem, mapped, null, null));
            return first;
        }

        @Override
        public void writeAndAwait() {
            check(clEnqueueWriteBuffer(queue, mem, false, 0, host, null, one));
            check(clWaitForEvents(one));
            check(clReleaseEvent(one.get(0)));
        }

        @Override
        public void writeAndNotify() {
            check(clEnqueueWriteBuffer(queue, mem, false, 0, host, null, one));
            check(clSetEventCallback(one.get(0), CL_COMPLETE, callback, 0));
            check(clReleaseEvent(one.get(0)));
        }
    }
}
