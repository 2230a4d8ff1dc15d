package org.ferrocl.bench.binding;

import static org.jocl.CL.*;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jocl.EventCallbackFunction;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_event;
import org.jocl.cl_image_format;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;

/** The JOCL of jocl.org. */
@SuppressWarnings("deprecation") // The calls of OpenCL 1.1, which the other libraries make too.
final class OrgJocl extends Binding {
    private static final cl_device_id[] DEVICES = devices();
    private static final cl_context CONTEXT = clCreateContext(null, 1, DEVICES, null, null, null);

    private final cl_command_queue queue = clCreateCommandQueue(CONTEXT, DEVICES[0], 0, null);
    private final int[] value = new int[1];
    private final Pointer toValue = Pointer.to(value);
    private final long[] globalSize = new long[1];
    private final long[] origin = new long[3];
    private final long[] region = {1, 1, 1};
    private final cl_event[] events = new cl_event[1];
    private cl_program program;
    private cl_kernel kernel;
    private EventCallbackFunction callback;

    private static cl_device_id[] devices() {
        cl_platform_id[] platforms = new cl_platform_id[MOST_PLATFORMS];
        cl_device_id[] devices = new cl_device_id[1];
        int[] count = new int[1];
        check(clGetPlatformIDs(0, null, count));
        check(clGetPlatformIDs(count[0], platforms, null));
        for (int i = 0; i < count[0]; i++) {
            if (clGetDeviceIDs(platforms[i], DEVICE_TYPE, 1, devices, null) == CL_SUCCESS) {
                setExceptionsEnabled(true);
                return devices;
            }
        }
        throw noDevice();
    }

    private void frame(int x, int y, int width, int height) {
        origin[0] = x;
        origin[1] = y;
        region[0] = width;
        region[1] = height;
    }

    @Override
    public void prepare(String source) {
        program = clCreateProgramWithSource(CONTEXT, 1, new String[] {source}, null, null);
        clBuildProgram(program, 0, null, null, null, null);
        kernel = clCreateKernel(program, KERNEL, null);
        callback = (event, status, data) -> notified.incrementAndGet();
    }

    @Override
    public Block block(int size, int skew) {
        return new Buffer(size, skew);
    }

    @Override
    public Mirror image(int side) {
        cl_image_format[] format = {new cl_image_format()};
        format[0].image_channel_order = CL_RGBA;
        format[0].image_channel_data_type = CL_UNSIGNED_INT8;
        cl_mem image = clCreateImage2D(CONTEXT, CL_MEM_READ_WRITE, format, side, side, 0, null, null);
        return new Memory(image, allocate(side * side * 4, 0)) {
            @Override
            public void write(boolean blocking) {
                frame(0, 0, side, side);
                clEnqueueWriteImage(queue, mem, blocking, origin, region, 0, 0, toHost, 0, null, null);
            }

            @Override
            public void read() {
                frame(0, 0, side, side);
                clEnqueueReadImage(queue, mem, true, origin, region, 0, 0, toHost, 0, null, null);
            }
        };
    }

    @Override
    public void setArguments(Block out, Block x, Block y, int a, int b, float c) {
        clSetKernelArg(kernel, 0, 8, ((Buffer) out).toMem);
        clSetKernelArg(kernel, 1, 8, ((Buffer) x).toMem);
        clSetKernelArg(kernel, 2, 8, ((Buffer) y).toMem);
        setArgument(3, a);
        setArgument(4, b);
        setArgument(5, Float.floatToRawIntBits(c));
    }

    private void setArgument(int index, int bits) {
        value[0] = bits;
        clSetKernelArg(kernel, index, 4, toValue);
    }

    @Override
    public void launch(int items) {
        globalSize[0] = items;
        clEnqueueNDRangeKernel(queue, kernel, 1, null, globalSize, null, 0, null, null);
    }

    @Override
    public void finish() {
        clFinish(queue);
    }

    @Override
    public void createAndReleaseBuffer(int size) {
        clReleaseMemObject(createBuffer(size));
    }

    @Override
    public void createAndReleaseKernel() {
        clReleaseKernel(clCreateKernel(program, KERNEL, null));
    }

    @Override
    public int computeUnits() {
        clGetDeviceInfo(DEVICES[0], CL_DEVICE_MAX_COMPUTE_UNITS, 4, toValue, null);
        return value[0];
    }

    private static cl_mem createBuffer(int size) {
        return clCreateBuffer(CONTEXT, CL_MEM_READ_WRITE, size, null, null);
    }

    private abstract static class Memory extends HostMirror {
        final cl_mem mem;
        final Pointer toMem;
        final Pointer toHost;

        Memory(cl_mem mem, ByteBuffer host) {
            super(host);
            this.mem = mem;
            toMem = Pointer.to(mem);
            toHost = Pointer.to(host);
        }

        @Override
        public void release() {
            clReleaseMemObject(mem);
        }
    }

    private final class Buffer extends Memory implements Block {
        Buffer(int size, int skew) {
            super(createBuffer(size), allocate(size, skew));
        }

        private void write(boolean blocking, Pointer source, cl_event event) {
            clEnqueueWriteBuffer(queue, mem, blocking, 0, host.capacity(), source, 0, null, event);
        }

        @Override
        public void write(boolean blocking) {
            write(blocking, toHost, null);
        }

        @Override
        public void write(Window w) {
            frame(w.x(), w.y(), w.width(), w.height());
            clEnqueueWriteBufferRect(
                    queue, mem, true, origin, origin, region, w.pitch(), 0, w.pitch(), 0, toHost, 0, null, null);
        }

        @Override
        public void write(int[] array) {
            write(true, Pointer.to(array), null);
        }

        @Override
        public void read() {
            clEnqueueReadBuffer(queue, mem, true, 0, host.capacity(), toHost, 0, null, null);
        }

        @Override
        public void read(Window w) {
            frame(w.x(), w.y(), w.width(), w.height());
            clEnqueueReadBufferRect(
                    queue, mem, true, origin, origin, region, w.pitch(), 0, w.pitch(), 0, toHost, 0, null, null);
        }

        @Override
        public void read(int[] array) {
            clEnqueueReadBuffer(queue, mem, true, 0, host.capacity(), Pointer.to(array), 0, null, null);
        }

        @Override
        public int peek() {
            ByteBuffer mapped =
                    clEnqueueMapBuffer(queue, mem, true, CL_MAP_READ, 0, host.capacity(), 0, null, null, null);
            int first = mapped.order(ByteOrder.nativeOrder()).getInt(0);
            clEnqueueUnmapMemObject(queue, mem, mapped, 0, null, null);
            return first;
        }

        @Override
        public void writeAndAwait() {
            events[0] = new cl_event();
            write(false, toHost, events[0]);
            clWaitForEvents(1, events);
            clReleaseEvent(events[0]);
        }

        @Override
        public void writeAndNotify() {
            events[0] = new cl_event();
            write(false, toHost, events[0]);
            clSetEventCallback(events[0], CL_COMPLETE, callback, null);
            clReleaseEvent(events[0]);
        }
    }
}
