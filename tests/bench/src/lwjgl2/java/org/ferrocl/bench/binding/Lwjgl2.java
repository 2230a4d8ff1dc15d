package org.ferrocl.bench.binding;

import static org.lwjgl.opencl.CL10.*;
import static org.lwjgl.opencl.CL11.*;

import java.nio.ByteBuffer;
import java.util.List;
import org.lwjgl.LWJGLException;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL;
import org.lwjgl.opencl.CLCommandQueue;
import org.lwjgl.opencl.CLContext;
import org.lwjgl.opencl.CLDevice;
import org.lwjgl.opencl.CLEvent;
import org.lwjgl.opencl.CLEventCallback;
import org.lwjgl.opencl.CLKernel;
import org.lwjgl.opencl.CLMem;
import org.lwjgl.opencl.CLPlatform;
import org.lwjgl.opencl.CLProgram;
import org.lwjgl.opencl.api.CLImageFormat;

/** The LWJGL 2 jar, on its own native or on ours. */
final class Lwjgl2 extends Binding {
    private static final CLContext CONTEXT = context();
    private static final CLDevice DEVICE = CONTEXT.getInfoDevices().get(0);

    private final PointerBuffer one = new PointerBuffer(1);
    private final PointerBuffer origin = new PointerBuffer(3);
    private final PointerBuffer region = new PointerBuffer(3);
    private final CLCommandQueue queue = clCreateCommandQueue(CONTEXT, DEVICE, 0, null);
    private CLProgram program;
    private CLKernel kernel;
    private CLEventCallback callback;

    private static CLContext context() {
        try {
            CL.create();
            for (CLPlatform platform : CLPlatform.getPlatforms()) {
                List<CLDevice> devices = platform.getDevices(DEVICE_TYPE);
                if (devices != null) {
                    return CLContext.create(platform, devices.subList(0, 1), null);
                }
            }
        } catch (LWJGLException e) {
            throw new IllegalStateException(e);
        }
        throw noDevice();
    }

    private void frame(int x, int y, int width, int height) {
        origin.put(0, x).put(1, y);
        region.put(0, width).put(1, height).put(2, 1);
    }

    @Override
    public void prepare(String source) {
        program = clCreateProgramWithSource(CONTEXT, source, null);
        check(clBuildProgram(program, DEVICE, "", null));
        kernel = clCreateKernel(program, KERNEL, null);
        callback = new CLEventCallback() {
            @Override
            protected void handleMessage(CLEvent event, int status) {
                notified.incrementAndGet();
            }
        };
    }

    @Override
    public Block block(int size, int skew) {
        return new Buffer(size, skew);
    }

    @Override
    public Mirror image(int side) {
        CLImageFormat format = new CLImageFormat(CL_RGBA, CL_UNSIGNED_INT8);
        CLMem image = CLMem.createImage2D(CONTEXT, CL_MEM_READ_WRITE, format, side, side, 0, null, null);
        return new Memory(image, allocate(side * side * 4, 0)) {
            @Override
            public void write(boolean blocking) {
                frame(0, 0, side, side);
                check(clEnqueueWriteImage(queue, mem, blocking ? 1 : 0, origin, region, 0, 0, host, null, null));
            }

            @Override
            public void read() {
                frame(0, 0, side, side);
                check(clEnqueueReadImage(queue, mem, 1, origin, region, 0, 0, host, null, null));
            }
        };
    }

    @Override
    public void setArguments(Block out, Block x, Block y, int a, int b, float c) {
        kernel.setArg(0, ((Buffer) out).mem).setArg(1, ((Buffer) x).mem).setArg(2, ((Buffer) y).mem);
        kernel.setArg(3, a).setArg(4, b).setArg(5, c);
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
        check(clReleaseMemObject(clCreateBuffer(CONTEXT, CL_MEM_READ_WRITE, size, null)));
    }

    @Override
    public void createAndReleaseKernel() {
        check(clReleaseKernel(clCreateKernel(program, KERNEL, null)));
    }

    @Override
    public int computeUnits() {
        return DEVICE.getInfoInt(CL_DEVICE_MAX_COMPUTE_UNITS);
    }

    @Override
    public Natives natives(int size) {
        return new Calls(size);
    }

    private final class Calls implements Natives {
        private final Buffer buffer;
        private final CLEvent ended;
        private final ByteBuffer range = allocate(16, 0);

        Calls(int size) {
            buffer = new Buffer(size, 0);
            range.putLong(8, size / 2);
            ended = buffer.writeWithEvent();
            finish();
        }

        @Override
        public void setArgument() {
            kernel.setArg(3, 0);
        }

        @Override
        public void flush() {
            check(clFlush(queue));
        }

        @Override
        public void retainAndReleaseBuffer() {
            check(clRetainMemObject(buffer.mem));
            check(clReleaseMemObject(buffer.mem));
        }

        @Override
        public void retainAndReleaseEvent() {
            check(clRetainEvent(ended));
            check(clReleaseEvent(ended));
        }

        @Override
        public int eventStatus() {
            return ended.getInfoInt(CL_EVENT_COMMAND_EXECUTION_STATUS);
        }

        @Override
        public void awaitEvent() {
            check(clWaitForEvents(ended));
        }

        @Override
        public void listen() {
            check(clSetEventCallback(ended, CL_COMPLETE, callback));
        }

        @Override
        public void userEvent() {
            CLEvent event = clCreateUserEvent(CONTEXT, null);
            check(clSetUserEventStatus(event, CL_COMPLETE));
            check(clReleaseEvent(event));
        }

        @Override
        public void createAndReleaseCopy() {
            check(clReleaseMemObject(clCreateBuffer(CONTEXT, CL_MEM_COPY_HOST_PTR, buffer.host, null)));
        }

        @Override
        public void createAndReleaseSubBuffer() {
            check(clReleaseMemObject(clCreateSubBuffer(buffer.mem, 0, CL_BUFFER_CREATE_TYPE_REGION, range, null)));
        }

        @Override
        public void createAndReleaseQueue() {
            check(clReleaseCommandQueue(clCreateCommandQueue(CONTEXT, DEVICE, 0, null)));
        }

        @Override
        public void createAndReleaseProgram(String source) {
            check(clReleaseProgram(clCreateProgramWithSource(CONTEXT, source, null)));
        }

        @Override
        public void release() {
            check(clReleaseEvent(ended));
            buffer.release();
        }
    }

    private abstract static class Memory extends HostMirror {
        final CLMem mem;

        Memory(CLMem mem, ByteBuffer host) {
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
            super(clCreateBuffer(CONTEXT, CL_MEM_READ_WRITE, size, null), allocate(size, skew));
        }

        @Override
        public void write(boolean blocking) {
            check(clEnqueueWriteBuffer(queue, mem, blocking ? 1 : 0, 0, host, null, null));
        }

        @Override
        public void write(Window w) {
            frame(w.x(), w.y(), w.width(), w.height());
            check(clEnqueueWriteBufferRect(
                    queue, mem, 1, origin, origin, region, w.pitch(), 0, w.pitch(), 0, host, null, null));
        }

        @Override
        public void read() {
            check(clEnqueueReadBuffer(queue, mem, 1, 0, host, null, null));
        }

        @Override
        public void read(Window w) {
            frame(w.x(), w.y(), w.width(), w.height());
            check(clEnqueueReadBufferRect(
                    queue, mem, 1, origin, origin, region, w.pitch(), 0, w.pitch(), 0, host, null, null));
        }

        @Override
        public int peek() {
            ByteBuffer mapped = clEnqueueMapBuffer(queue, mem, 1, CL_MAP_READ, 0, host.capacity(), null, null, null);
            int first = mapped.getInt(0);
            check(clEnqueueUnmapMemObject(queue, mem, mapped, null, null));
            return first;
        }

        private CLEvent writeWithEvent() {
            check(clEnqueueWriteBuffer(queue, mem, 0, 0, host, null, one));
            return queue.getCLEvent(one.get(0));
        }

        @Override
        public void writeAndAwait() {
            CLEvent event = writeWithEvent();
            check(clWaitForEvents(event));
            check(clReleaseEvent(event));
        }

        @Override
        public void writeAndNotify() {
            CLEvent event = writeWithEvent();
            check(clSetEventCallback(event, CL_COMPLETE, callback));
            check(clReleaseEvent(event));
        }
    }
}
