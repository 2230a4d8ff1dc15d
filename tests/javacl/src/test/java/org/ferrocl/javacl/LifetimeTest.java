package org.ferrocl.javacl;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLDevice;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLException;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLProgram;
import com.nativelibs4java.opencl.JavaCL;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bridj.Pointer;
import org.ferrocl.Reaper;
import org.junit.jupiter.api.Test;

class LifetimeTest {
    @Test
    void releasedObjectsAreRefusedAndOthersGoOn() {
        Scenario.of(Cases.class, "useAfterRelease", "twins", "childrenOutliveParents", "partOfADevice")
                .succeed();
    }

    @Test
    void threadsMayShareObjects() {
        Scenario.of(Cases.class, "releaseDuringUse", "oneQueue", "oneKernel").succeed();
    }

    @Test
    void signalsStillReachJava() {
        Scenario.of(Cases.class, "signals").succeed();
    }

    @Test
    void theJvmExitsWithWorkPending() {
        Scenario.of(Cases.class, "leaveWorkPending")
                .env("POCL_KERNEL_CACHE", "0")
                .succeed();
    }

    static final class Cases extends OnDevice {
        private static final int THREADS = 4;

        private final Pointer<Integer> host = Pointer.allocateInts(4);

        void useAfterRelease() {
            CLBuffer<Integer> buffer = counting(4);
            CLKernel kernel = kernel("put", buffer, 1);
            CLEvent event = queue.enqueueMarker();
            event.release();
            assertRefused(CLException.InvalidEvent.class, event::waitFor, "event", "released");
            assertRefused(CLException.InvalidEvent.class, () -> buffer.read(queue, event), "event", "released");
            buffer.release();
            assertRefused(CLException.InvalidMemObject.class, () -> buffer.read(queue), "CLBuffer", "released");
            assertRefused(CLException.InvalidMemObject.class, () -> kernel.setArg(0, buffer), "released");
            assertRefused(CLException.InvalidMemObject.class, () -> kernel.enqueueTask(queue), "out", "released");
            assertRefused(IllegalStateException.class, buffer::release, "CLBuffer", "already");
            kernel.release();
            assertRefused(CLException.InvalidKernel.class, () -> kernel.setArg(1, 2), "put", "released");
            assertRefused(CLException.InvalidKernel.class, () -> kernel.enqueueTask(queue), "put", "released");
            kernel.getProgram().release();
            assertRefused(CLException.InvalidProgram.class, kernel.getProgram()::createKernels, "released");
            queue.release();
            assertRefused(
                    CLException.InvalidCommandQueue.class, () -> counting(4).read(queue), "queue", "released");
            context.release();
            assertRefused(CLException.InvalidContext.class, () -> counting(4), "context", "released");
        }

        void twins() {
            CLBuffer<Integer> buffer = counting(4);
            CLBuffer<Long> twin = buffer.asCLLongBuffer();
            buffer.release();
            assertArrayEquals(
                    new long[] {1L << 32, 3L << 32 | 2}, twin.read(queue).getLongs());
            assertRefused(CLException.InvalidMemObject.class, buffer::asCLByteBuffer, "released");
            twin.release();
            assertEquals(0, context.liveObjects().bytes());
        }

        void childrenOutliveParents() {
            CLBuffer<Integer> whole = counting(4);
            CLBuffer<Integer> part = whole.createSubBuffer(USAGE, 0, 2);
            CLKernel kernel = kernel("put", part, 7);
            Stream.<Runnable>of(whole::release, kernel.getProgram()::release, context::release)
                    .forEach(Runnable::run);
            CLEvent launch = kernel.enqueueTask(queue);
            assertArrayEquals(new int[] {7, 1}, ints(part));
            queue.release();
            assertEquals(CLEvent.CommandExecutionStatus.Complete, launch.getCommandExecutionStatus());
        }

        void partOfADevice() {
            CLDevice device = queue.getDevice();
            if (!device.getPartitionProperties().contains(CLDevice.PartitionType.Equally)) {
                return;
            }
            CLDevice part = device.createSubDevicesEqually(1)[0];
            CLContext onPart = JavaCL.createContext(null, part);
            part.release();
            Reaper.collect();
            assertEquals(1, onPart.getDevices()[0].getMaxComputeUnits());
            assertEquals(device, onPart.getDevices()[0].getParent());
            assertEquals(
                    3,
                    onPart.createIntBuffer(USAGE, Pointer.pointerToInt(3))
                            .read(onPart.createDefaultQueue())
                            .getInt());
        }

        void releaseDuringUse() {
            for (int round = 0; round < 100; round++) {
                CLBuffer<Integer> buffer = counting(4);
                CompletableFuture<Void> release = CompletableFuture.runAsync(buffer::release);
                assertRefused(
                        CLException.InvalidMemObject.class,
                        () -> {
                            while (true) {
                                buffer.read(queue, host, true);
                                assertEquals(3, host.get(3));
                            }
                        },
                        "released");
                release.join();
            }
        }

        void oneQueue() throws Exception {
            CLProgram program = context.createProgram(KERNELS);
            inThreads(thread -> {
                CLBuffer<Integer> out = counting(THREADS);
                for (int value = 0; value < 100; value++) {
                    program.createKernel("put", out, value)
                            .enqueueNDRange(queue, new int[] {thread}, new int[] {1}, new int[] {1});
                    int[] expected = range(0, THREADS);
                    expected[thread] = value;
                    assertArrayEquals(expected, ints(out));
                }
            });
        }

        void oneKernel() throws Exception {
            CLKernel kernel = kernel("put");
            inThreads(thread -> {
                CLBuffer<Integer> out = counting(1);
                for (int value = 100 * thread; value < 100 * (thread + 1); value++) {
                    synchronized (kernel) {
                        kernel.setArgs(out, value);
                        kernel.enqueueTask(queue, CLEvent.FIRE_AND_FORGET);
                    }
                    assertEquals(value, ints(out)[0]);
                }
            });
        }

        private static void inThreads(IntConsumer work) throws Exception {
            List<FutureTask<Void>> tasks = IntStream.range(0, THREADS)
                    .mapToObj(i -> new FutureTask<Void>(() -> work.accept(i), null))
                    .toList();
            tasks.forEach(task -> new Thread(task).start());
            for (FutureTask<Void> task : tasks) {
                task.get();
            }
        }

        void signals() {
            CLEvent launch = kernel("divide", counting(1), 0).enqueueTask(queue);
            launch.waitFor();
            int zero = launch.getCommandExecutionStatusValue();
            assertThrows(ArithmeticException.class, () -> System.out.println(7 / zero));
        }

        void leaveWorkPending() {
            kernel("put", counting(1), 1).enqueueTask(queue).setCompletionCallback(status -> {});
            queue.flush();
        }
    }
}
