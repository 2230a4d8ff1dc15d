package org.ferrocl.safety;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLKernel;
import java.nio.IntBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.ferrocl.testing.Eventually;
import org.junit.jupiter.api.Test;

/** A kernel that is launched again and again on the same objects guards them as one, which must not show. */
class RepeatedLaunchTest extends OnDevice {
    private static final int MANY = 1000;

    private final AtomicInteger destroyed = new AtomicInteger();

    private CLBuffer<IntBuffer> watchedCell() {
        CLBuffer<IntBuffer> cell = cell();
        cell.registerDestructorCallback(memory -> destroyed.incrementAndGet());
        return cell;
    }

    /** Each launch adds 1 to the cell. */
    private CLKernel counter(CLBuffer<IntBuffer> cell) {
        return kernel("pair").putArg(cell).putArg(0).putArg(0);
    }

    private CLKernel launchOften(CLKernel kernel) {
        for (int i = 0; i < MANY; i++) {
            queue.putTask(kernel);
        }
        queue.finish();
        return kernel;
    }

    @Test
    void aReleasedArgumentIsFreedAndRefusedByEachKernelUntilItIsReplaced() {
        CLBuffer<IntBuffer> shared = watchedCell();
        CLKernel first = launchOften(counter(shared));
        CLKernel second = launchOften(counter(shared));
        assertEquals(2 * MANY, valueOf(shared));

        shared.release();
        Eventually.holds("the driver has the buffer back", () -> destroyed.get() == 1);
        refused(() -> queue.putTask(first), "argument 0", "released");
        refused(() -> queue.putTask(second), "argument 0", "released");
        assertEquals(1, resultOf(first));
    }

    @Test
    void aReplacedArgumentNoLongerCountsAndItsSuccessorDoes() {
        CLBuffer<IntBuffer> old = cell();
        CLBuffer<IntBuffer> next = cell();
        CLKernel kernel = launchOften(counter(old)).setArg(0, next);
        old.release();
        launchOften(kernel);
        assertEquals(MANY, valueOf(next));

        CLBuffer<IntBuffer> last = cell();
        kernel.setArg(0, last);
        last.release();
        refused(() -> queue.putTask(kernel), "argument 0", "released");
    }

    @Test
    void anArgumentOutlivesItsKernel() {
        CLBuffer<IntBuffer> cell = watchedCell();
        launchOften(counter(cell)).release();
        assertFalse(cell.isReleased());
        assertEquals(MANY, valueOf(cell));

        cell.release();
        Eventually.holds("the driver has the buffer back", () -> destroyed.get() == 1);
    }

    @Test
    void anArgumentIsReleasedByAnotherThreadAmidTheLaunches() throws Exception {
        for (int round = 1; round <= 40; round++) {
            CLBuffer<IntBuffer> cell = watchedCell();
            CLKernel kernel = counter(cell);
            CountDownLatch launches = new CountDownLatch(15 * round);
            CompletableFuture<Void> launcher = CompletableFuture.runAsync(
                    () -> refused(
                            () -> {
                                while (true) {
                                    queue.putTask(kernel).finish();
                                    launches.countDown();
                                }
                            },
                            "released"),
                    task -> new Thread(task).start());

            launches.await();
            cell.release();
            launcher.get();
            int rounds = round;
            Eventually.holds("the driver has the buffer back", () -> destroyed.get() == rounds);
        }
    }
}
