package org.ferrocl.compat.program;

import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLCommandQueue.Mode;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLPlatform;
import com.jogamp.opencl.util.CLDeviceFilters;
import com.jogamp.opencl.util.CLMultiContext;
import com.jogamp.opencl.util.CLUtil;
import com.jogamp.opencl.util.MultiQueueBarrier;
import com.jogamp.opencl.util.concurrent.CLCommandQueuePool;
import com.jogamp.opencl.util.concurrent.CLQueueContext;
import com.jogamp.opencl.util.concurrent.CLQueueContext.CLSimpleQueueContext;
import com.jogamp.opencl.util.concurrent.CLQueueContextFactory;
import com.jogamp.opencl.util.concurrent.CLTask;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** The utilities for several devices. */
@SuppressWarnings("unchecked") // Stock's methods take varargs of Filter without @SafeVarargs.
final class UtilityCalls extends Calls {
    private final CLPlatform[] platforms = {w.platform};

    UtilityCalls(World world) {
        super(world);
    }

    @Override
    void declare() {
        step(() -> w.made(CLMultiContext.create(platforms)));
        step(() -> w.made(CLMultiContext.create(platforms, CLDevice.Type.CPU)));
        step(() -> w.made(CLMultiContext.create(platforms, CLDeviceFilters.type(CLDevice.Type.CPU))));
        step(() -> w.made(CLMultiContext.create(List.of(w.platform.listCLDevices()))));
        step(() -> w.made(CLMultiContext.wrap(CLContext.create(), CLContext.create())));
        step(() -> new OwnContext(w.queue).getCLContext());
        step(() -> all(CLUtil.clBoolean(w.flip()), CLUtil.clBoolean(w.below(2))));
        step(() -> CLUtil.clString2JavaString("name \0".getBytes(StandardCharsets.US_ASCII), 6));
        step(() -> CLUtil.clString2JavaString(ByteBuffer.wrap("name\0".getBytes(StandardCharsets.US_ASCII)), 5));
        step(() -> all(CLUtil.obtainPlatformProperties(w.platform), CLUtil.obtainDeviceProperties(w.device)));
        step(() -> tasks(CLCommandQueuePool.create(factory(), w.temporary(CLMultiContext.create(platforms)))));
        step(() -> tasks(CLCommandQueuePool.create(factory(), List.of(w.context.getDevices()), Mode.PROFILING_MODE)));
        step(() -> tasks(CLCommandQueuePool.create(factory(), List.of(w.device.createCommandQueue()))));
        step(() -> {
            CLCommandQueue other = w.temporary(w.context.getDevices()[1].createCommandQueue());
            MultiQueueBarrier barrier = w.flip() ? new MultiQueueBarrier(2) : new MultiQueueBarrier(w.queue, other);
            barrier.waitFor(w.queue);
            Object waiting = all(barrier.getCount(), Describe.outcome(() -> barrier.await(1, TimeUnit.MILLISECONDS)));
            CLEventList marker = w.events();
            barrier.waitFor(other.putMarker(marker), marker).await();
            barrier.resetBarrier();
            return all(waiting, barrier.getCount());
        });
    }

    /** A context of the program's own, as a factory of its own would make. */
    private static final class OwnContext extends CLQueueContext {
        OwnContext(CLCommandQueue queue) {
            super(queue);
        }

        @Override
        public void release() {}

        @Override
        public boolean isReleased() {
            return queue.isReleased();
        }
    }

    private static CLQueueContextFactory<CLSimpleQueueContext> factory() {
        return CLQueueContextFactory.createSimple(ProgramCalls.SOURCE);
    }

    private Object tasks(CLCommandQueuePool<CLSimpleQueueContext> pool) throws Exception {
        w.made(pool).setFinishAction(w.oneOf(CLCommandQueuePool.FinishAction.values()));
        CLTask<CLSimpleQueueContext, Object> task = context -> all(
                context.getKernel("store").name,
                context.getKernels().keySet(),
                context.getProgram().isExecutable(),
                context.getQueue().getProperties(),
                context.getCLContext().getDevices().length);
        List<Future<Object>> futures = new ArrayList<>(List.of(pool.submit(task)));
        futures.addAll(pool.submitAll(List.of(task, task)));
        futures.addAll(pool.invokeAll(List.of(task)));
        futures.addAll(pool.invokeAll(List.of(task), 1, TimeUnit.MINUTES));
        List<Object> results = new ArrayList<>();
        for (Future<Object> future : futures) {
            results.add(future.get());
        }
        pool.flushQueues();
        pool.finishQueues();
        return all(results, pool.switchContext(factory()).submit(task).get());
    }
}
