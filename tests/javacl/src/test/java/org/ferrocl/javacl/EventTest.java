package org.ferrocl.javacl;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLException;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLUserEvent;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.ferrocl.testing.Eventually;
import org.junit.jupiter.api.Test;

class EventTest extends OnDevice {
    @Test
    void aWaitThrowsIfACommandFailed() {
        CLUserEvent event = context.createUserEvent();
        CompletableFuture<CLEvent> future = event.toFuture();
        event.setStatus(-5);
        assertRefused(CLException.class, event::waitFor, "CL_OUT_OF_RESOURCES");
        assertInstanceOf(
                CLException.OutOfResources.class,
                assertThrows(CompletionException.class, future::join).getCause());
        // The status is the driver's: CL_INVALID_OPERATION on PoCL, CL_INVALID_VALUE on NVIDIA.
        assertRefused(CLException.class, event::setComplete, "clSetUserEventStatus");
    }

    @Test
    void noEventsMeansNoWait() {
        CLEvent.waitFor(new CLEvent[0]);
        CLEvent.waitFor((CLEvent[]) null);
        queue.enqueueWaitForEvents();
        assertArrayEquals(
                range(0, 4),
                counting(4).read(queue, null, CLEvent.FIRE_AND_FORGET).getInts());
    }

    @Test
    void aQueueWaitsForEvents() {
        CLUserEvent gate = context.createUserEvent();
        queue.enqueueWaitForEvents(gate);
        CLEvent marker = queue.enqueueMarker();
        CompletableFuture<CLEvent> future = marker.toFuture();
        assertFalse(future.isDone());
        gate.setComplete();
        assertSame(marker, future.join());
    }

    @Test
    void manyCallbacksShareAFewThreads() throws InterruptedException {
        int count = 2000;
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        CountDownLatch called = new CountDownLatch(2 * count);
        Runnable note = () -> {
            threads.add(Thread.currentThread());
            called.countDown();
        };
        for (int i = 0; i < count; i++) {
            CLEvent marker = queue.enqueueMarker();
            marker.setCompletionCallback(status -> note.run());
            marker.invokeUponCompletion(note);
        }
        called.await();
        assertTrue(threads.size() < count / 10, threads.size() + " threads");
    }

    @Test
    void anActionNeverRunsOnTheCallingThread() {
        CompletableFuture<Thread> runner = new CompletableFuture<>();
        CLEvent.invokeUponCompletion(() -> runner.complete(Thread.currentThread()), new CLEvent[] {null});
        assertNotSame(Thread.currentThread(), runner.join());
    }

    @Test
    void aDestructorCallbackGetsTheBuffer() {
        CLBuffer<Integer> buffer = counting(4);
        CompletableFuture<CLMem> destroyed = new CompletableFuture<>();
        buffer.setDestructorCallback(destroyed::complete);
        buffer.release();
        assertSame(buffer, destroyed.join());
    }

    @Test
    void aDestructorCallbackDoesNotKeepTheBuffer() {
        CompletableFuture<CLMem> destroyed = new CompletableFuture<>();
        counting(4).setDestructorCallback(destroyed::complete);
        Eventually.afterCollection("the buffer is destroyed", destroyed::isDone);
        assertEquals(16, destroyed.join().getByteCount());
    }

    @Test
    void callbacksMayThrowAndBlock() {
        Scenario.of(Cases.class, "throwing", "blocking")
                .env("POCL_MAX_PTHREAD_COUNT", "1")
                .succeed();
    }

    @Test
    void anActionThatIsDueKeepsTheJvm() {
        assertTrue(Scenario.of(Cases.class, "actionAfterMain").succeed().contains("acted"));
    }

    static final class Cases extends OnDevice {
        private final CLUserEvent gate = context.createUserEvent();

        void throwing() {
            RuntimeException thrown = new RuntimeException();
            CompletableFuture<Throwable> uncaught = new CompletableFuture<>();
            CompletableFuture<Integer> later = new CompletableFuture<>();
            Thread.setDefaultUncaughtExceptionHandler((thread, e) -> uncaught.complete(e));
            gate.setCompletionCallback(status -> {
                throw thrown;
            });
            gate.setCompletionCallback(later::complete);
            gate.setComplete();
            assertSame(thrown, uncaught.join());
            assertEquals(0, later.join());
            Thread.setDefaultUncaughtExceptionHandler(null);
        }

        void blocking() {
            CLBuffer<Integer> buffer = counting(1);
            CompletableFuture<int[]> result = new CompletableFuture<>();
            kernel("put", buffer, 8)
                    .enqueueTask(queue, gate)
                    .setCompletionCallback(status -> result.complete(ints(buffer)));
            gate.setComplete();
            queue.flush();
            assertArrayEquals(new int[] {8}, result.join());
        }

        void actionAfterMain() {
            gate.invokeUponCompletion(() -> System.out.println("acted"));
            CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS).execute(gate::setComplete);
        }
    }
}
