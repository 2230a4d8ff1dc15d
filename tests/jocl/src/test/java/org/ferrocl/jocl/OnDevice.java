package org.ferrocl.jocl;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLEvent;
import com.jogamp.opencl.CLImageFormat;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLPlatform;
import com.jogamp.opencl.CLProgram;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a context and a queue on the default device, and ways to see what is in device memory. */
abstract class OnDevice {
    static final CLImageFormat RGBA8 =
            new CLImageFormat(CLImageFormat.ChannelOrder.RGBA, CLImageFormat.ChannelType.UNSIGNED_INT8);

    /** One source for most tests, so that the driver compiles it once. */
    static final String KERNELS = """
            kernel void store(global int *out, int value) { out[0] = value; }
            kernel void f(global float *out, float value) { out[0] = value; }
            kernel void scalars(global long *out, short s, int i, long l, float f, double d, local int *scratch) {
                scratch[0] = i;
                out[0] = s; out[1] = scratch[0]; out[2] = l; out[3] = f * 2; out[4] = d * 2;
            }
            kernel void shape(global int *out) {
                atomic_inc(out + 9);
                for (int d = 0; d < 3; d++) {
                    out[d] = get_global_offset(d);
                    out[3 + d] = get_global_size(d);
                    out[6 + d] = get_local_size(d);
                }
            }
            """;

    final CLContext context;
    final CLDevice device;
    final CLCommandQueue queue;
    private CLProgram program;

    /** A context takes a GPU a second or more, so tests share one unless they release it. */
    private static final class Shared {
        static final CLContext CONTEXT = CLContext.create();
    }

    OnDevice() {
        this(Shared.CONTEXT);
    }

    OnDevice(CLContext context) {
        this.context = context;
        device = context.getMaxFlopsDevice();
        queue = device.createCommandQueue();
    }

    @AfterEach
    void cleanUp() {
        context.getMemoryObjects().forEach(CLMemory::release);
        context.getPrograms().forEach(CLProgram::release);
        if (!queue.isReleased()) {
            queue.release();
        }
    }

    CLProgram program() {
        if (program == null) {
            program = context.createProgram(KERNELS).build();
        }
        return program;
    }

    CLKernel kernel(String name) {
        return program().createCLKernel(name);
    }

    /** For tests that set {@code POCL_DEVICES}. */
    static void assumePocl() {
        assumeTrue(Stream.of(CLPlatform.listCLPlatforms()).anyMatch(OnDevice::isPocl), "PoCL is installed");
    }

    static boolean isPocl(CLPlatform platform) {
        return platform.getName().equals("Portable Computing Language");
    }

    static ByteBuffer direct(int size) {
        return ByteBuffer.allocateDirect(size).order(ByteOrder.nativeOrder());
    }

    static ByteBuffer direct(byte[] bytes) {
        return direct(bytes.length).put(0, bytes);
    }

    static byte[] noise(int size, int seed) {
        byte[] bytes = new byte[size];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    /** All of a buffer, whatever its position and limit. */
    static byte[] bytesOf(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.capacity()];
        buffer.duplicate().clear().get(bytes);
        return bytes;
    }

    /** A buffer that holds {@code bytes} on the device, and zeros on the host. */
    CLBuffer<ByteBuffer> onDevice(byte[] bytes) {
        CLBuffer<ByteBuffer> buffer = context.createBuffer(direct(bytes), CLMemory.Mem.COPY_BUFFER);
        buffer.use(direct(bytes.length));
        return buffer;
    }

    byte[] contentsOf(CLBuffer<?> buffer) {
        ByteBuffer host = direct((int) buffer.getCLSize());
        queue.putReadBuffer(buffer.cloneWith(host), true);
        return bytesOf(host);
    }

    /** Runs a kernel whose first argument is a buffer of one int, and returns that int. */
    int resultOf(CLKernel kernel) {
        CLBuffer<IntBuffer> out = context.createIntBuffer(1);
        queue.putTask(kernel.setArg(0, out)).putReadBuffer(out, true);
        return out.getBuffer().get(0);
    }

    /** Checks the overloads of one command: each starts from {@code reset} and must pass {@code check}. */
    Overloads overloads(CLEvent.CommandType type, Runnable reset, Runnable check) {
        return new Overloads(queue, type, reset, check);
    }
}
