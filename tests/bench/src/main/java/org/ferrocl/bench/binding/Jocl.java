package org.ferrocl.bench.binding;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLEventListener;
import com.jogamp.opencl.CLImage2d;
import com.jogamp.opencl.CLImageFormat;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLPlatform;
import com.jogamp.opencl.CLProgram;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** JogAmp's high level, whether stock or ours. */
class Jocl extends Binding {
    static final CLDevice DEVICE = device();
    static final CLContext CONTEXT = CLContext.create(DEVICE);

    final CLCommandQueue queue = CONTEXT.getDevices()[0].createCommandQueue();
    private CLProgram program;
    private CLKernel kernel;
    private CLEventList events;
    private CLEventListener listener;

    private static CLDevice device() {
        for (CLPlatform platform : CLPlatform.listCLPlatforms()) {
            for (CLDevice device : platform.listCLDevices()) {
                if (device.getType().TYPE == DEVICE_TYPE) {
                    return device;
                }
            }
        }
        throw noDevice();
    }

    @Override
    public void prepare(String source) {
        program = CONTEXT.createProgram(source).build();
        kernel = program.createCLKernel(KERNEL);
        events = new CLEventList(1);
        listener = (event, status) -> notified.incrementAndGet();
    }

    @Override
    public Block block(int size, int skew) {
        return new Buffer(size, skew);
    }

    @Override
    public Mirror image(int side) {
        CLImageFormat format =
                new CLImageFormat(CLImageFormat.ChannelOrder.RGBA, CLImageFormat.ChannelType.UNSIGNED_INT8);
        CLImage2d<ByteBuffer> image = CONTEXT.createImage2d(allocate(side * side * 4, 0), side, side, format);
        return new Mirror() {
            @Override
            public ByteBuffer host() {
                return image.getBuffer();
            }

            @Override
            public void write(boolean blocking) {
                queue.putWriteImage(image, blocking);
            }

            @Override
            public void read() {
                queue.putReadImage(image, true);
            }

            @Override
            public void release() {
                image.release();
            }
        };
    }

    @Override
    public void setArguments(Block out, Block x, Block y, int a, int b, float c) {
        kernel.rewind().putArg(((Buffer) out).buffer);
        kernel.putArg(((Buffer) x).buffer).putArg(((Buffer) y).buffer);
        kernel.putArg(a).putArg(b).putArg(c);
    }

    @Override
    public void launch(int items) {
        queue.put1DRangeKernel(kernel, 0, items, 0);
    }

    @Override
    public void finish() {
        queue.finish();
    }

    @Override
    public void createAndReleaseBuffer(int size) {
        CONTEXT.createBuffer(size, CLMemory.Mem.READ_WRITE).release();
    }

    @Override
    public void createAndReleaseKernel() {
        program.createCLKernel(KERNEL).release();
    }

    @Override
    public int computeUnits() {
        return DEVICE.getMaxComputeUnits();
    }

    class Buffer implements Block {
        final CLBuffer<ByteBuffer> buffer;

        Buffer(int size, int skew) {
            buffer = skew == 0 ? CONTEXT.createByteBuffer(size) : CONTEXT.createBuffer(allocate(size, skew));
        }

        @Override
        public ByteBuffer host() {
            return buffer.getBuffer();
        }

        @Override
        public void write(boolean blocking) {
            queue.putWriteBuffer(buffer, blocking);
        }

        /** In three dimensions, since stock ignores the pitches in two. */
        @Override
        public void write(Window w) {
            queue.putWriteBufferRect(
                    buffer,
                    w.x(),
                    w.y(),
                    0,
                    w.x(),
                    w.y(),
                    0,
                    w.width(),
                    w.height(),
                    1,
                    w.pitch(),
                    0L,
                    w.pitch(),
                    0L,
                    true,
                    null,
                    null);
        }

        @Override
        public void read() {
            queue.putReadBuffer(buffer, true);
        }

        @Override
        public void read(Window w) {
            queue.putReadBufferRect(
                    buffer,
                    w.x(),
                    w.y(),
                    0,
                    w.x(),
                    w.y(),
                    0,
                    w.width(),
                    w.height(),
                    1,
                    w.pitch(),
                    0L,
                    w.pitch(),
                    0L,
                    true,
                    null,
                    null);
        }

        @Override
        public int peek() {
            ByteBuffer mapped = queue.putMapBuffer(buffer, CLMemory.Map.READ, true);
            int first = mapped.order(ByteOrder.nativeOrder()).getInt(0);
            queue.putUnmapMemory(buffer, mapped);
            return first;
        }

        @Override
        public void writeAndAwait() {
            queue.putWriteBuffer(buffer, false, events);
            events.waitForEvents();
            events.release();
        }

        @Override
        public void writeAndNotify() {
            queue.putWriteBuffer(buffer, false, events);
            events.getEvent(0).registerCallback(listener);
            events.release();
        }

        @Override
        public void release() {
            buffer.release();
        }
    }
}
