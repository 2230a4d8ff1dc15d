package org.ferrocl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;

/** The doctor's work for one device: a kernel whose results are known, and timed transfers. */
final class DeviceTrial {
    private static final String SOURCE =
            "kernel void trial(global uint* x) { uint i = get_global_id(0); x[i] = 3 * x[i] + i; }";
    private static final long CL_MEM_READ_WRITE = 1;
    private static final int MAX_BYTES = 32 << 20;
    private static final int TIMINGS = 5;

    final int bytes;
    final int items;
    private final Queue queue;
    private final Memory memory;
    private final IntBuffer values;
    private final Host host;

    /** What this creates goes with the queue's context. */
    DeviceTrial(Queue queue) {
        this.queue = queue;
        bytes = (int) Math.min(MAX_BYTES, queue.device().number(Query.DEVICE_MAX_MEM_ALLOC_SIZE));
        items = bytes / Integer.BYTES;
        memory = Allocator.buffer(queue.context(), CL_MEM_READ_WRITE, bytes, null, 0);
        values = ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder()).asIntBuffer();
        host = Host.of(values);
    }

    /** Runs the kernel, and counts the results that differ from Java's. */
    int wrongResults() {
        Program program = Program.fromSource(queue.context(), SOURCE);
        program.build(null, "", null);
        Kernel kernel = program.kernel("trial");
        kernel.setMemory(0, memory);
        for (int i = 0; i < items; i++) {
            values.put(i, input(i));
        }
        transfer(false);
        Launches.range(queue, kernel, 1, 0, 0, 0, items, 1, 1, 0, 0, 0, null, false);
        transfer(true);
        int wrong = 0;
        for (int i = 0; i < items; i++) {
            if (values.get(i) != 3 * input(i) + i) {
                wrong++;
            }
        }
        return wrong;
    }

    private static int input(int index) {
        return Integer.reverse(index) + 1;
    }

    /** The best of a few blocking transfers, in GB/s. */
    double rate(boolean read) {
        long best = Long.MAX_VALUE;
        for (int i = 0; i < TIMINGS; i++) {
            long start = System.nanoTime();
            transfer(read);
            // A blocking write may return once the driver has copied the data, before the device has it.
            queue.finish();
            best = Math.min(best, System.nanoTime() - start);
        }
        return (double) bytes / best;
    }

    private void transfer(boolean read) {
        Transfers.transfer(queue, read, memory, true, 0, bytes, host, 0, null, false);
    }
}
