package org.ferrocl.bench.binding;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLDevice;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLImage2D;
import com.nativelibs4java.opencl.CLImageFormat;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLPlatform;
import com.nativelibs4java.opencl.CLProgram;
import com.nativelibs4java.opencl.CLQueue;
import com.nativelibs4java.opencl.JavaCL;
import java.nio.ByteBuffer;
import org.bridj.Pointer;

/** JavaCL, whether stock or ours. */
class JavaCl extends Binding {
    private static final CLDevice DEVICE = device();
    private static final CLContext CONTEXT = JavaCL.createContext(null, DEVICE);

    /** A null wait list tells JavaCL to make no event. */
    static final CLEvent[] NO_EVENT = null;

    final CLQueue queue = CONTEXT.createDefaultQueue();
    private final int[] globalSize = new int[1];
    private CLProgram program;
    private CLKernel kernel;
    private CLEvent.EventCallback callback;

    private static CLDevice device() {
        for (CLPlatform platform : JavaCL.listPlatforms()) {
            for (CLDevice device : platform.listAllDevices(true)) {
                for (CLDevice.Type type : device.getType()) {
                    if (type.value() == DEVICE_TYPE) {
                        return device;
                    }
                }
            }
        }
        throw noDevice();
    }

    @Override
    public void prepare(String source) {
        program = CONTEXT.createProgram(source);
        program.setCached(false);
        kernel = program.createKernel(KERNEL);
        callback = status -> notified.incrementAndGet();
    }

    @Override
    public Block block(int size, int skew) {
        return new Buffer(size, skew);
    }

    @Override
    public Mirror image(int side) {
        CLImageFormat format =
                new CLImageFormat(CLImageFormat.ChannelOrder.RGBA, CLImageFormat.ChannelDataType.UnsignedInt8);
        CLImage2D image = CONTEXT.createImage2D(CLMem.Usage.InputOutput, format, side, side);
        return new Memory<>(image, side * side * 4, 0) {
            @Override
            public void write(boolean blocking) {
                mem.write(queue, 0, 0, side, side, 0, pointer, blocking, NO_EVENT);
            }

            @Override
            public void read() {
                mem.read(queue, 0, 0, side, side, 0, pointer, true, NO_EVENT);
            }
        };
    }

    @Override
    public void setArguments(Block out, Block x, Block y, int a, int b, float c) {
        kernel.setArg(0, ((Buffer) out).mem);
        kernel.setArg(1, ((Buffer) x).mem);
        kernel.setArg(2, ((Buffer) y).mem);
        kernel.setArg(3, a);
        kernel.setArg(4, b);
        kernel.setArg(5, c);
    }

    @Override
    public void launch(int items) {
        globalSize[0] = items;
        kernel.enqueueNDRange(queue, globalSize, NO_EVENT);
    }

    @Override
    public void finish() {
        queue.finish();
    }

    @Override
    public void createAndReleaseBuffer(int size) {
        CONTEXT.createByteBuffer(CLMem.Usage.InputOutput, size).release();
    }

    @Override
    public void createAndReleaseKernel() {
        program.createKernel(KERNEL).release();
    }

    @Override
    public int computeUnits() {
        return DEVICE.getMaxComputeUnits();
    }

    abstract static class Memory<M extends CLMem> implements Mirror {
        final M mem;
        final Pointer<Byte> allocation;
        final Pointer<Byte> pointer;
        private final ByteBuffer host;

        Memory(M mem, int size, int skew) {
            this.mem = mem;
            allocation = Pointer.allocateBytes(size + (long) skew);
            pointer = allocation.next(skew);
            host = pointer.getByteBuffer();
        }

        @Override
        public ByteBuffer host() {
            return host;
        }

        @Override
        public void release() {
            mem.release();
            allocation.release();
        }
    }

    class Buffer extends Memory<CLBuffer<Byte>> implements Block {
        Buffer(int size, int skew) {
            super(CONTEXT.createByteBuffer(CLMem.Usage.InputOutput, size), size, skew);
        }

        @Override
        public void write(boolean blocking) {
            mem.write(queue, pointer, blocking, NO_EVENT);
        }

        @Override
        public void write(Window window) {
            throw new UnsupportedOperationException("JavaCL has no rectangles");
        }

        @Override
        public void read() {
            mem.read(queue, pointer, true, NO_EVENT);
        }

        @Override
        public void read(Window window) {
            throw new UnsupportedOperationException("JavaCL has no rectangles");
        }

        @Override
        public int sum() {
            Pointer<Integer> elements = pointer.as(Integer.class);
            int sum = 0;
            for (int i = 0, count = (int) elements.getValidElements(); i < count; i++) {
                sum += elements.getIntAtIndex(i);
            }
            return sum;
        }

        @Override
        public int peek() {
            Pointer<Byte> mapped = mem.map(queue, CLMem.MapFlags.Read, NO_EVENT);
            int first = mapped.getInt();
            mem.unmap(queue, mapped, NO_EVENT);
            return first;
        }

        @Override
        public void writeAndAwait() {
            CLEvent event = mem.write(queue, pointer, false);
            event.waitFor();
            event.release();
        }

        @Override
        public void writeAndNotify() {
            CLEvent event = mem.write(queue, pointer, false);
            event.setCompletionCallback(callback);
            event.release();
        }
    }
}
