package org.ferrocl.examples.spark;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLProgram;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;

/** Counts the steps of Collatz sequences on an executor's device. Its tasks share one context and one program. */
final class Collatz {
    private static final String SOURCE = "kernel void steps(global int* x) {"
            + "  int count = 0;"
            + "  for (ulong n = x[get_global_id(0)]; n > 1; n = n % 2 ? 3 * n + 1 : n / 2) count++;"
            + "  x[get_global_id(0)] = count;"
            + "}";
    private static final int BATCH = 1 << 16;

    private static Collatz shared;

    /** Tells contexts apart in the job's report. */
    final String id = UUID.randomUUID().toString();

    private final CLContext context = CLContext.create();
    private final CLProgram program = context.createProgram(SOURCE).build();

    private Collatz() {}

    /** Not a static initializer: after a failure, each task should see the cause and not a NoClassDefFoundError. */
    static synchronized Collatz onThisExecutor() {
        if (shared == null) {
            shared = new Collatz();
        }
        return shared;
    }

    /** One partition. A kernel holds its arguments, so each task has its own, with its own queue and buffer. */
    Iterator<Integer> steps(Iterator<Integer> numbers) {
        CLCommandQueue queue = context.getMaxFlopsDevice().createCommandQueue();
        CLKernel kernel = program.createCLKernel("steps");
        CLBuffer<IntBuffer> batch = context.createIntBuffer(BATCH);
        try {
            kernel.setArg(0, batch);
            IntBuffer values = batch.getBuffer();
            List<Integer> steps = new ArrayList<>();
            while (numbers.hasNext()) {
                int count = 0;
                while (count < BATCH && numbers.hasNext()) {
                    values.put(count++, numbers.next());
                }
                queue.putWriteBuffer(batch, false)
                        .put1DRangeKernel(kernel, 0, count, 0)
                        .putReadBuffer(batch, true);
                for (int i = 0; i < count; i++) {
                    steps.add(values.get(i));
                }
            }
            return steps.iterator();
        } finally {
            batch.release();
            kernel.release();
            queue.release();
        }
    }
}
