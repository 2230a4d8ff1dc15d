package org.ferrocl.safety;

import static org.ferrocl.safety.Bytes.noise;
import static org.ferrocl.safety.Bytes.zeros;
import static org.ferrocl.safety.Route.PAGE;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLProgram;
import com.jogamp.opencl.CLResource;
import com.jogamp.opencl.CLUserEvent;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ferrocl.testing.Eventually;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads may share any object. */
class ThreadsTest extends OnDevice {
    private static final int MANY_CALLS = 5000;

    @Test
    void launchesOnOneQueueKeepTheirOwnSizes() throws Exception {
        CLBuffer<IntBuffer> wrong = cell();
        List<CLKernel> kernels = List.of(
                kernel("sized").putArg(wrong).putArg(1),
                kernel("sized").putArg(wrong).putArg(2));

        together(thread -> {
            for (int i = 0; i < 3000; i++) {
                queue.put1DRangeKernel(kernels.get(thread), 0, thread + 1, 1);
            }
        });

        assertEquals(0, valueOf(wrong));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void distinctArgumentsOfOneKernelKeepTheirOwnValues(boolean haveOneId) throws Exception {
        CLBuffer<IntBuffer> wrong = cell();
        CLKernel kernel = kernel("pair").putArg(wrong).putArg(1).putArg(2);

        together(haveOneId ? Namesake::new : Thread::new, thread -> {
            for (int i = 0; i < 100_000; i++) {
                kernel.setArg(1 + thread, 1 + thread);
                if (i % 100 == 0) {
                    queue.putTask(kernel);
                }
            }
        });

        assertEquals(0, valueOf(wrong));
    }

    @Test
    void kernelsAreCreatedAndReleasedTogether() throws Exception {
        CLProgram program = program();
        List<CLKernel> kept = new CopyOnWriteArrayList<>();

        together(thread -> {
            for (int i = 0; i < 3000; i++) {
                program.createCLKernel("k").release();
            }
            kept.add(program.createCLKernel("k"));
        });
        program.release();

        assertEquals(
                List.of(true, true), kept.stream().map(CLKernel::isReleased).toList());
    }

    /** A thread that has made many calls on an object counts them in another way. */
    @Test
    void whatOneThreadKeepsUsingIsReleasedByAnother() throws Exception {
        AtomicInteger destroyed = new AtomicInteger();
        for (int round = 1; round <= 50; round++) {
            CLBuffer<IntBuffer> buffer = cell();
            buffer.registerDestructorCallback(memory -> destroyed.incrementAndGet());
            CLKernel kernel = kernel("k");
            List<CLResource> pair = List.of(buffer, kernel);
            CLResource victim = pair.get(round % 2);
            CountDownLatch manyCalls = new CountDownLatch(MANY_CALLS);

            together(thread -> {
                if (thread == 0) {
                    refused(
                            () -> {
                                while (true) {
                                    kernel.setArg(0, buffer);
                                    manyCalls.countDown();
                                }
                            },
                            "released");
                } else {
                    assertDoesNotThrow(() -> manyCalls.await());
                    victim.release();
                }
            });

            pair.get(1 - round % 2).release();
            int rounds = round;
            Eventually.holds("the driver has the buffer back", () -> destroyed.get() == rounds);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, MANY_CALLS})
    void aBlockedCallCompletesThoughAllThatItUsesIsReleased(int earlierCalls) throws Exception {
        CLBuffer<ByteBuffer> buffer =
                context.createBuffer(noise(PAGE), Mem.COPY_BUFFER).cloneWith(zeros(PAGE));
        AtomicInteger destroyed = new AtomicInteger();
        buffer.registerDestructorCallback(memory -> destroyed.incrementAndGet());
        CLUserEvent gate = CLUserEvent.create(context);
        CLEventList after = new CLEventList(2);
        queue.putWaitForEvents(new CLEventList(gate), false).putMarker(after);
        CompletableFuture<Thread> reader = new CompletableFuture<>();

        together(thread -> {
            if (thread == 0) {
                for (int i = 0; i < earlierCalls; i++) {
                    assertEquals(0, buffer.getMapCount());
                }
                reader.complete(Thread.currentThread());
                queue.putReadBuffer(buffer, true, after, null);
            } else {
                try {
                    Eventually.holds("the read blocks", () -> isIn(reader.join(), "clEnqueueReadBuffer"));
                    queue.putMarker(after);
                    after.release();
                    context.release();
                } finally {
                    gate.setComplete();
                }
            }
        });

        assertEquals(noise(PAGE), buffer.getBuffer());
        Eventually.holds("the driver has the buffer back", () -> destroyed.get() == 1);
    }

    private static boolean isIn(Thread thread, String method) {
        return Stream.of(thread.getStackTrace())
                .anyMatch(frame -> frame.getMethodName().equals(method));
    }

    @Test
    void ofTwoRacingReleasesOneWins() throws Exception {
        List<CLBuffer<?>> buffers = Stream.<CLBuffer<?>>generate(() -> context.createBuffer(64))
                .limit(3000)
                .toList();
        AtomicInteger lost = new AtomicInteger();

        together(thread -> buffers.forEach(buffer -> {
            try {
                buffer.release();
            } catch (RuntimeException e) {
                lost.incrementAndGet();
            }
        }));

        assertEquals(buffers.size(), lost.get());
        assertEquals(List.of(), context.getMemoryObjects());
    }

    /** Runs the body on threads 0 and 1, from the same moment. */
    private static void together(IntConsumer body) throws Exception {
        together(Thread::new, body);
    }

    private static void together(ThreadFactory factory, IntConsumer body) throws Exception {
        CyclicBarrier start = new CyclicBarrier(2);
        ExecutorService threads = Executors.newFixedThreadPool(2, factory);
        try {
            List<Callable<Void>> tasks = IntStream.range(0, 2)
                    .<Callable<Void>>mapToObj(thread -> () -> {
                        start.await();
                        body.accept(thread);
                        return null;
                    })
                    .toList();
            for (Future<Void> task : threads.invokeAll(tasks)) {
                task.get();
            }
        } finally {
            threads.shutdown();
        }
    }

    /** Programs do override this, often by accident. */
    private static final class Namesake extends Thread {
        Namesake(Runnable task) {
            super(task);
        }

        @Override
        @SuppressWarnings("deprecation")
        public long getId() {
            return 1;
        }
    }
}
