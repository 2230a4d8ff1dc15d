package org.ferrocl.bench.binding;

import com.jogamp.common.nio.PointerBuffer;
import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.impl.CLEventCallback;
import com.jogamp.opencl.llb.impl.CLImageFormatImpl;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;

/** JogAmp's low level, whether stock or ours. As in real programs, the context comes from the high level. */
final class JoclLowLevel extends Binding {
    private static final CL API = Jocl.CONTEXT.getCL();
    private static final long CONTEXT = Jocl.CONTEXT.ID;

    private final IntBuffer status = allocate(4, 0).asIntBuffer();
    private final ByteBuffer value = allocate(8, 0);
    private final PointerBuffer one = PointerBuffer.allocateDirect(1);
    private final PointerBuffer origin = PointerBuffer.allocateDirect(3);
    private final PointerBuffer region = PointerBuffer.allocateDirect(3);
    private final long queue = made(API.clCreateCommandQueue(CONTEXT, Jocl.DEVICE.ID, 0, status));
    private long program;
    private long kernel;
    private CLEventCallback callback;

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
        program = createProgram(source);
        check(API.clBuildProgram(program, 0, null, "", null));
        kernel = made(API.clCreateKernel(program, KERNEL, status));
        callback = (event, state) -> notified.incrementAndGet();
    }

    @Override
    public Block block(int size, int skew) {
        return new Buffer(size, skew);
    }

    @Override
    public Mirror image(int side) {
        CLImageFormatImpl format = CLImageFormatImpl.create()
                .setImageChannelOrder(CL.CL_RGBA)
                .setImageChannelDataType(CL.CL_UNSIGNED_INT8);
        long image = made(API.clCreateImage2D(CONTEXT, CL.CL_MEM_READ_WRITE, format, side, side, 0, null, status));
        return new Memory(image, allocate(side * side * 4, 0)) {
            @Override
            public void write(boolean blocking) {
                frame(0, 0, side, side);
                check(API.clEnqueueWriteImage(queue, mem, blocking ? 1 : 0, origin, region, 0, 0, host, 0, null, null));
            }

            @Override
            public void read() {
                frame(0, 0, side, side);
                check(API.clEnqueueReadImage(queue, mem, 1, origin, region, 0, 0, host, 0, null, null));
            }
        };
    }

    @Override
    public void setArguments(Block out, Block x, Block y, int a, int b, float c) {
        check(API.clSetKernelArg(kernel, 0, 8, value.putLong(0, ((Buffer) out).mem)));
        check(API.clSetKernelArg(kernel, 1, 8, value.putLong(0, ((Buffer) x).mem)));
        check(API.clSetKernelArg(kernel, 2, 8, value.putLong(0, ((Buffer) y).mem)));
        check(API.clSetKernelArg(kernel, 3, 4, value.putInt(0, a)));
        check(API.clSetKernelArg(kernel, 4, 4, value.putInt(0, b)));
        check(API.clSetKernelArg(kernel, 5, 4, value.putFloat(0, c)));
    }

    @Override
    public void launch(int items) {
        check(API.clEnqueueNDRangeKernel(queue, kernel, 1, null, one.put(0, items), null, 0, null, null));
    }

    @Override
    public void finish() {
        check(API.clFinish(queue));
    }

    @Override
    public void createAndReleaseBuffer(int size) {
        check(API.clReleaseMemObject(createBuffer(size)));
    }

    @Override
    public void createAndReleaseKernel() {
        check(API.clReleaseKernel(made(API.clCreateKernel(program, KERNEL, status))));
    }

    @Override
    public int computeUnits() {
        check(API.clGetDeviceInfo(Jocl.DEVICE.ID, CL.CL_DEVICE_MAX_COMPUTE_UNITS, 4, value, null));
        return value.getInt(0);
    }

    @Override
    public Natives natives(int size) {
        return new Calls(size);
    }

    private long createProgram(String source) {
        return made(
                API.clCreateProgramWithSource(CONTEXT, 1, new String[] {source}, one.put(0, source.length()), status));
    }

    private long createBuffer(int size) {
        return made(API.clCreateBuffer(CONTEXT, CL.CL_MEM_READ_WRITE, size, null, status));
    }

    private final class Calls implements Natives {
        private final Buffer buffer;
        private final PointerBuffer ended = PointerBuffer.allocateDirect(1);
        private final ByteBuffer range = allocate(16, 0);

        Calls(int size) {
            buffer = new Buffer(size, 0);
            range.putLong(8, size / 2);
            buffer.write(true, ended);
            finish();
        }

        @Override
        public void setArgument() {
            check(API.clSetKernelArg(kernel, 3, 4, value));
        }

        @Override
        public void flush() {
            check(API.clFlush(queue));
        }

        @Override
        public void retainAndReleaseBuffer() {
            check(API.clRetainMemObject(buffer.mem));
            check(API.clReleaseMemObject(buffer.mem));
        }

        @Override
        public void retainAndReleaseEvent() {
            check(API.clRetainEvent(ended.get(0)));
            check(API.clReleaseEvent(ended.get(0)));
        }

        @Override
        public int eventStatus() {
            check(API.clGetEventInfo(ended.get(0), CL.CL_EVENT_COMMAND_EXECUTION_STATUS, 4, value, null));
            return value.getInt(0);
        }

        @Override
        public void awaitEvent() {
            check(API.clWaitForEvents(1, ended));
        }

        @Override
        public void listen() {
            check(API.clSetEventCallback(ended.get(0), CL.CL_COMPLETE, callback));
        }

        @Override
        public void userEvent() {
            long event = made(API.clCreateUserEvent(CONTEXT, status));
            check(API.clSetUserEventStatus(event, CL.CL_COMPLETE));
            check(API.clReleaseEvent(event));
        }

        @Override
        public void createAndReleaseCopy() {
            ByteBuffer host = buffer.host;
            check(API.clReleaseMemObject(
                    made(API.clCreateBuffer(CONTEXT, CL.CL_MEM_COPY_HOST_PTR, host.capacity(), host, status))));
        }

        @Override
        public void createAndReleaseSubBuffer() {
            check(API.clReleaseMemObject(
                    made(API.clCreateSubBuffer(buffer.mem, 0, CL.CL_BUFFER_CREATE_TYPE_REGION, range, status))));
        }

        @Override
        public void createAndReleaseQueue() {
            check(API.clReleaseCommandQueue(made(API.clCreateCommandQueue(CONTEXT, Jocl.DEVICE.ID, 0, status))));
        }

        @Override
        public void createAndReleaseProgram(String source) {
            check(API.clReleaseProgram(createProgram(source)));
        }

        @Override
        public void release() {
            check(API.clReleaseEvent(ended.get(0)));
            buffer.release();
        }
    }

    private abstract static class Memory extends HostMirror {
        final long mem;

        Memory(long mem, ByteBuffer host) {
            super(host);
            this.mem = mem;
        }

        @Override
        public void release() {
            check(API.clReleaseMemObject(mem));
        }
    }

    private final class Buffer extends Memory implements Block {
        Buffer(int size, int skew) {
            super(createBuffer(size), allocate(size, skew));
        }

        private void write(boolean blocking, PointerBuffer event) {
            check(API.clEnqueueWriteBuffer(queue, mem, blocking ? 1 : 0, 0, host.capacity(), host, 0, null, event));
        }

        @Override
        public void write(boolean blocking) {
            write(blocking, null);
        }

        @Override
        public void write(Window w) {
            frame(w.x(), w.y(), w.width(), w.height());
            check(API.clEnqueueWriteBufferRect(
                    queue, mem, 1, origin, origin, region, w.pitch(), 0, w.pitch(), 0, host, 0, null, null));
        }

        @Override
        public void read() {
            check(API.clEnqueueReadBuffer(queue, mem, 1, 0, host.capacity(), host, 0, null, null));
        }

        @Override
        public void read(Window w) {
            frame(w.x(), w.y(), w.width(), w.height());
            check(API.clEnqueueReadBufferRect(
                    queue, mem, 1, origin, origin, region, w.pitch(), 0, w.pitch(), 0, host, 0, null, null));
        }

        @Override
        public int peek() {
            ByteBuffer mapped =
                    API.clEnqueueMapBuffer(queue, mem, 1, CL.CL_MAP_READ, 0, host.capacity(), 0, null, null, status);
            int first = mapped.order(ByteOrder.nativeOrder()).getInt(0);
            check(API.clEnqueueUnmapMemObject(queue, mem, mapped, 0, null, null));
            return first;
        }

        @Override
        public void writeAndAwait() {
            write(false, one);
            check(API.clWaitForEvents(1, one));
            check(API.clReleaseEvent(one.get(0)));
        }

        @Override
        public void writeAndNotify() {
            write(false, one);
            check(API.clSetEventCallback(one.get(0), CL.CL_COMPLETE, callback));
            check(API.clReleaseEvent(one.get(0)));
        }
    }
}
