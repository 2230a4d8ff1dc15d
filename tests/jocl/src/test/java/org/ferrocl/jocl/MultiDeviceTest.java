package org.ferrocl.jocl;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLPlatform;
import com.jogamp.opencl.CLProgram;
import com.jogamp.opencl.util.CLMultiContext;
import com.jogamp.opencl.util.MultiQueueBarrier;
import com.jogamp.opencl.util.concurrent.CLCommandQueuePool;
import com.jogamp.opencl.util.concurrent.CLQueueContext.CLSimpleQueueContext;
import com.jogamp.opencl.util.concurrent.CLQueueContextFactory;
import com.jogamp.opencl.util.concurrent.CLTask;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.Fork;
import org.junit.jupiter.api.Test;

/** The utilities for several devices, on two of PoCL's. */
class MultiDeviceTest {
    @Test
    void onTwoDevices() {
        OnDevice.assumePocl();
        assertEquals(
                "done\n",
                Fork.of(MultiDeviceTest.class)
                        .env("POCL_DEVICES", "pthread pthread")
                        .env("FERROCL_DEVICE", "")
                        .succeed());
    }

    public static void main(String[] arguments) throws Exception {
        CLPlatform pocl = CLPlatform.getDefault(OnDevice::isPocl);
        aPoolUsesEveryDevice(pocl);
        aBarrierJoinsQueuesOfOneContext(pocl);
        System.out.println("done");
    }

    private static int store(CLCommandQueue queue, CLKernel kernel, int value) {
        try (CLBuffer<IntBuffer> out = queue.getContext().createIntBuffer(1)) {
            queue.putTask(kernel.setArgs(out, value)).putReadBuffer(out, true);
            return out.getBuffer().get(0);
        }
    }

    private static void aPoolUsesEveryDevice(CLPlatform pocl) throws Exception {
        CLMultiContext contexts = CLMultiContext.create(pocl);
        assertEquals(List.of(pocl.listCLDevices()), contexts.getDevices());
        CLCommandQueuePool<CLSimpleQueueContext> pool =
                CLCommandQueuePool.create(CLQueueContextFactory.createSimple(OnDevice.KERNELS), contexts);
        pool.setFinishAction(CLCommandQueuePool.FinishAction.FINISH);
        assertEquals(2, pool.getSize());

        // No task ends before the other has begun, so each has a device of its own.
        CountDownLatch both = new CountDownLatch(2);
        CLTask<CLSimpleQueueContext, CLDevice> meet = context -> {
            both.countDown();
            Eventually.holds("both tasks run", () -> both.getCount() == 0);
            return context.getQueue().getDevice();
        };
        List<Future<CLDevice>> devices = pool.invokeAll(List.of(meet, meet));
        assertNotEquals(devices.get(0).get(), devices.get(1).get());

        List<CLTask<CLSimpleQueueContext, Integer>> tasks = IntStream.range(0, 20)
                .<CLTask<CLSimpleQueueContext, Integer>>mapToObj(
                        i -> context -> store(context.queue, context.getKernel("store"), i))
                .toList();
        List<Future<Integer>> results = pool.submitAll(tasks);
        for (int i = 0; i < results.size(); i++) {
            assertEquals(i, results.get(i).get());
        }

        pool.switchContext(CLQueueContextFactory.createSimple(
                "kernel void store(global int *out, int value) { out[0] = -value; }"));
        assertEquals(-3, pool.submit(tasks.get(3)).get());
        pool.release();
        for (CLContext context : contexts.getContexts()) {
            assertEquals(0, context.getLiveObjects().count());
        }
        CLContext first = contexts.getContexts().get(0);
        contexts.release();
        assertTrue(first.isReleased());
    }

    private static void aBarrierJoinsQueuesOfOneContext(CLPlatform pocl) throws Exception {
        try (CLContext context = CLContext.create(pocl)) {
            CLProgram program = context.createProgram(OnDevice.KERNELS).build();
            assertEquals(Set.of(context.getDevices()), program.getBinaries().keySet());
            CLCommandQueue[] queues = Stream.of(context.getDevices())
                    .map(CLDevice::createCommandQueue)
                    .toArray(CLCommandQueue[]::new);
            MultiQueueBarrier barrier = new MultiQueueBarrier(queues);
            assertFalse(barrier.await(1, TimeUnit.MILLISECONDS));
            List<CLBuffer<IntBuffer>> outs = List.of(context.createIntBuffer(1), context.createIntBuffer(1));
            for (int i = 0; i < queues.length; i++) {
                CLCommandQueue queue = queues[i];
                CLEventList read = new CLEventList(1);
                queue.putTask(program.createCLKernel("store").setArgs(outs.get(i), 10 + i))
                        .putReadBuffer(outs.get(i), false, read);
                new Thread(() -> barrier.waitFor(queue, read)).start();
            }
            barrier.await();
            assertEquals(
                    List.of(10, 11),
                    outs.stream().map(out -> out.getBuffer().get(0)).toList());
            assertEquals(2, barrier.getCount());
        }
    }
}
