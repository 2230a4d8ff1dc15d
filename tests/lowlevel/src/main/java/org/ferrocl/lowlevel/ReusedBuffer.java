package org.ferrocl.lowlevel;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLPlatform;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.TestDriver;

/**
 * Sends fresh data through a reused 16 MiB buffer on a GPU, which pins it. Later buffers are likely to get the address
 * of earlier ones, where a pin that was left behind would give old data.
 */
public final class ReusedBuffer {
    private static final int COUNT = 4 << 20;

    private ReusedBuffer() {}

    public static void main(String[] args) throws IOException {
        boolean posed = List.of(args).contains("posed");
        if (posed) {
            TestDriver.poseAsGpu();
        }
        Optional<CLDevice> gpu = Arrays.stream(CLPlatform.listCLPlatforms())
                .flatMap(platform -> Arrays.stream(platform.listCLDevices()))
                .filter(device -> device.getType() == CLDevice.Type.GPU)
                .findFirst();
        if (gpu.isEmpty()) {
            System.out.println("no GPU");
            return;
        }
        CLContext context = CLContext.create(gpu.get());
        CLCommandQueue queue = gpu.get().createCommandQueue();
        CLKernel negate = context.createProgram("kernel void negate(global int *v) { v[get_global_id(0)] *= -1; }")
                .build()
                .createCLKernel("negate");
        for (int generation = 0; generation < 3; generation++) {
            Eventually.collected(roundTrips(queue, negate, 100 * generation, posed));
        }
        context.release();
        LoadedNatives.print();
    }

    private static WeakReference<IntBuffer> roundTrips(CLCommandQueue queue, CLKernel negate, int seed, boolean posed) {
        CLBuffer<IntBuffer> buffer = queue.getContext().createIntBuffer(COUNT);
        IntBuffer host = buffer.getBuffer();
        for (int round = seed; round < seed + 4; round++) {
            for (int i = 0; i < COUNT; i++) {
                host.put(i, i + round);
            }
            queue.putWriteBuffer(buffer, round % 2 == 0)
                    .put1DRangeKernel(negate.setArg(0, buffer), 0, COUNT, 0)
                    .putReadBuffer(buffer, true);
            for (int i = 0; i < COUNT; i++) {
                assertEquals(-(i + round), host.get(i));
            }
        }
        if (posed) {
            assertEquals(1, pins());
        }
        buffer.release();
        if (posed) {
            assertEquals(0, pins());
        }
        return new WeakReference<>(host);
    }

    private static long pins() {
        return TestDriver.hostRanges().stream()
                .filter(range -> range.size() == (long) COUNT * Integer.BYTES)
                .count();
    }
}
