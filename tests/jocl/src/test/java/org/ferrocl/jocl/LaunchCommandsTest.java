package org.ferrocl.jocl;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.common.nio.PointerBuffer;
import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLEvent;
import com.jogamp.opencl.CLEvent.CommandType;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLException;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLUserEvent;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every launch, by the work-items that ran, and the commands that only order others. */
class LaunchCommandsTest extends OnDevice {
    private final CLBuffer<IntBuffer> out = context.createIntBuffer(10);

    /** Expects the offset, global size and local size in three dimensions each. */
    private Overloads launch(int... shape) {
        int[] expected = Arrays.copyOf(shape, 10);
        expected[9] = shape[3] * shape[4] * shape[5];
        return overloads(null, () -> queue.putWriteBuffer(out.cloneWith(direct(40)), true), () -> {
            queue.putReadBuffer(out, true);
            assertEquals(IntBuffer.wrap(expected), out.getBuffer());
        });
    }

    private static PointerBuffer sizes(long... values) {
        return PointerBuffer.allocateDirect(values.length)
                .put(values, 0, values.length)
                .rewind();
    }

    @Test
    void launches() {
        CLKernel k = kernel("shape").putArg(out);
        launch(0, 0, 0, 1, 1, 1, 1, 1, 1)
                .plain(() -> queue.putTask(k))
                .withEvent(e -> queue.putTask(k, e))
                .withCondition((c, e) -> queue.putTask(k, c, e))
                .plain(() -> queue.put1DRangeKernel(k, 0, 1, 0))
                .plain(() -> queue.put2DRangeKernel(k, 0, 0, 1, 1, 0, 1))
                .plain(() -> queue.putNDRangeKernel(k, 2, null, sizes(1, 1), null));
        launch(3, 0, 0, 8, 1, 1, 2, 1, 1)
                .plain(() -> queue.put1DRangeKernel(k, 3, 8, 2))
                .withEvent(e -> queue.put1DRangeKernel(k, 3, 8, 2, e))
                .withCondition((c, e) -> queue.put1DRangeKernel(k, 3, 8, 2, c, e))
                .plain(() -> queue.putNDRangeKernel(k, 1, sizes(3), sizes(99, 8).position(1), sizes(2)));
        launch(0, 5, 0, 8, 3, 1, 2, 1, 1)
                .plain(() -> queue.put2DRangeKernel(k, 0, 5, 8, 3, 2, 1))
                .withEvent(e -> queue.put2DRangeKernel(k, 0, 5, 8, 3, 2, 1, e))
                .withCondition((c, e) -> queue.put2DRangeKernel(k, 0, 5, 8, 3, 2, 1, c, e));
        launch(7, 5, 9, 8, 3, 12, 2, 1, 4)
                .plain(() -> queue.put3DRangeKernel(k, 7, 5, 9, 8, 3, 12, 2, 1, 4))
                .withEvent(e -> queue.put3DRangeKernel(k, 7, 5, 9, 8, 3, 12, 2, 1, 4, e))
                .withCondition((c, e) -> queue.put3DRangeKernel(k, 7, 5, 9, 8, 3, 12, 2, 1, 4, c, e))
                .withEvent(e -> queue.putNDRangeKernel(k, 3, sizes(7, 5, 9), sizes(8, 3, 12), sizes(2, 1, 4), e))
                .withCondition(
                        (c, e) -> queue.putNDRangeKernel(k, 3, sizes(7, 5, 9), sizes(8, 3, 12), sizes(2, 1, 4), c, e));
    }

    @Test
    void explainsShapesThatCannotRun() {
        CLKernel k = kernel("shape").putArg(out);
        assertRefused(
                CLException.CLInvalidWorkGroupSizeException.class,
                () -> queue.put1DRangeKernel(k, 0, 15, 4),
                "15",
                "4");
        assertRefused(IllegalArgumentException.class, () -> queue.putNDRangeKernel(k, 3, null, sizes(1), null), "3");
        assertThrows(
                CLException.CLInvalidWorkDimensionException.class,
                () -> queue.putNDRangeKernel(k, 4, null, sizes(1, 1, 1, 1), null));
    }

    /** Has another queue write a buffer once a gate opens, and checks that {@code wait} puts our read after it. */
    private void assertOrdersAfterWrite(Consumer<CLEventList> wait, boolean blocks) {
        byte[] data = noise(64, 1);
        CLBuffer<ByteBuffer> buffer = onDevice(new byte[64]);
        CLUserEvent gate = CLUserEvent.create(context);
        CLEventList written = new CLEventList(2);
        CLCommandQueue writer = device.createCommandQueue().putMarker(written);
        writer.putWriteBuffer(buffer.cloneWith(direct(data)), false, new CLEventList(gate), written)
                .flush();
        if (blocks) {
            CompletableFuture.delayedExecutor(30, TimeUnit.MILLISECONDS).execute(gate::setComplete);
        }
        wait.accept(written);
        assertEquals(blocks, written.getEvent(1).isComplete());
        queue.putReadBuffer(buffer, false).flush();
        if (!blocks) {
            gate.setComplete();
        }
        queue.finish();
        assertArrayEquals(data, bytesOf(buffer.getBuffer()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void waits(boolean blocking) {
        assertOrdersAfterWrite(events -> queue.putWaitForEvent(events, 1, blocking), blocking);
        assertOrdersAfterWrite(events -> queue.putWaitForEvents(events, blocking), blocking);
    }

    @Test
    void barriersAndMarkersOrderAnOutOfOrderQueue() {
        CLCommandQueue loose = device.createCommandQueue(CLCommandQueue.Mode.OUT_OF_ORDER_MODE);
        byte[] data = noise(64, 1);
        CLBuffer<ByteBuffer> buffer = onDevice(new byte[64]);
        CLUserEvent gate = CLUserEvent.create(context);
        CLEventList marker = new CLEventList(1);
        loose.putWriteBuffer(buffer.cloneWith(direct(data)), false, new CLEventList(gate), null)
                .putBarrier()
                .putReadBuffer(buffer, false)
                .putMarker(marker)
                .flush();
        assertFalse(marker.getEvent(0).isComplete());
        gate.setComplete();
        marker.waitForEvents();
        assertEquals(CommandType.MARKER, marker.getEvent(0).getType());
        assertArrayEquals(data, bytesOf(buffer.getBuffer()));
    }

    @Test
    void transfersAndLaunchesWithoutEventsAllocateNothing() {
        CLKernel store = kernel("store");
        IntConsumer rounds = count -> {
            for (int i = 0; i < count; i++) {
                store.rewind().putArg(out).putArg(i);
                queue.putWriteBuffer(out, false)
                        .put1DRangeKernel(store, 0, 1, 1)
                        .putReadBuffer(out, true);
            }
        };
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        rounds.accept(1000);
        long before = threads.getCurrentThreadAllocatedBytes();
        rounds.accept(500);
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;
        // One object a round would be 16 bytes or more. The JIT compiler makes a few strings on this thread.
        assertTrue(allocated < 500 * 16, allocated + " bytes");
        assertEquals(499, out.getBuffer().get(0));
    }

    @Test
    void aQueueDescribesItself() {
        CLCommandQueue timed = device.createCommandQueue(CLCommandQueue.Mode.PROFILING_MODE);
        assertTrue(timed.isProfilingEnabled());
        assertFalse(timed.isOutOfOrderModeEnabled());
        assertEquals(EnumSet.of(CLCommandQueue.Mode.PROFILING_MODE), timed.getProperties());
        assertSame(device, timed.getDevice());
        assertEquals("CLCommandQueue [PROFILING_MODE] on " + device, timed.toString());
        assertEquals(2, new HashSet<>(List.of(queue, timed, timed)).size());

        CLEventList events = new CLEventList(1);
        timed.putWriteBuffer(out, true, events).finish().release();
        assertTrue(timed.isReleased());
        CLEvent event = events.getEvent(0);
        long start = event.getProfilingInfo(CLEvent.ProfilingCommand.START);
        assertTrue(start > 0 && start <= event.getProfilingInfo(CLEvent.ProfilingCommand.END));
    }
}
