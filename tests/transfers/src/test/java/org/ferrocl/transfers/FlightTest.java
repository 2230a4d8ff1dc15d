package org.ferrocl.transfers;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLUserEvent;
import com.jogamp.opencl.llb.CL;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import org.ferrocl.Diagnostics;
import org.ferrocl.NativeMemory;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Host memory is held while a command uses it, and no longer than it takes to find that out. */
class FlightTest extends OnRig {
    private static final int SMALL = 100 << 10;
    private static final int LARGE = 40 * Rig.MIB;

    private final CLBuffer<?> device = rig.context.createBuffer(LARGE);
    private final CLUserEvent gate = CLUserEvent.create(rig.context);

    private WeakReference<ByteBuffer> writeAndDrop(CLCommandQueue queue, int size, CLEventList events) {
        ByteBuffer host = Rig.direct(size).put(0, Rig.noise(size, 1));
        queue.putWriteBuffer(device, 0, size, host, false, new CLEventList(gate), events);
        return new WeakReference<>(host);
    }

    private void assertWritten(int size) {
        byte[] written = new byte[size];
        rig.queue.putReadBuffer(device, 0, size, written);
        assertArrayEquals(Rig.noise(size, 1), written);
    }

    @ParameterizedTest
    @ValueSource(ints = {SMALL, LARGE})
    void memoryGoesOnceItsCommandEndsWithNoFurtherCall(int size) {
        WeakReference<ByteBuffer> host = writeAndDrop(rig.queue, size, null);
        rig.queue.flush();
        System.gc();
        assertFalse(host.refersTo(null));
        gate.setComplete();
        Eventually.collected(host);
        assertWritten(size);
    }

    @Test
    void aLargeBufferIsLetGoWhenTheWaitForItsEventReturns() {
        CLEventList events = new CLEventList(1);
        writeAndDrop(rig.queue, LARGE, events);
        gate.setComplete();
        events.waitForEvents();
        assertEquals(0, Diagnostics.heldBuffers());
        events.release();
    }

    @Test
    void aBufferIsHeldOnceHoweverOftenItIsUsed() {
        ByteBuffer host = Rig.direct(SMALL);
        for (int i = 0; i < 20; i++) {
            rig.queue.putWriteBuffer(device, 0, 64, host, false, new CLEventList(gate), null);
        }
        // A marker that falls among the writes begins a new list.
        long held = Diagnostics.heldBuffers();
        assertTrue(held >= 1 && held <= 3, held + " buffers are held");
        gate.setComplete();
        rig.queue.finish();
        assertEquals(0, Diagnostics.heldBuffers());
    }

    @Test
    void aBlockingCallOnAQueueOutOfOrderLetsNothingElseGo() {
        assumeTestDriver();
        CLCommandQueue queue =
                rig.context.getMaxFlopsDevice().createCommandQueue(CLCommandQueue.Mode.OUT_OF_ORDER_MODE);
        writeAndDrop(queue, SMALL, null);
        // PoCL itself would wait for the whole queue.
        TestDriver.swallow("clEnqueueReadBuffer");
        queue.putReadBuffer(rig.context.createByteBuffer(64), true);
        TestDriver.reset();
        assertEquals(1, Diagnostics.heldBuffers());
        gate.setComplete();
        queue.finish();
        assertWritten(SMALL);
    }

    @Test
    void ourOwnMemoryOutlivesItsReleaseUntilItsCommandEnds() {
        long address = NativeMemory.allocate(LARGE);
        ByteBuffer host = NativeMemory.wrap(address, LARGE, null).put(0, Rig.noise(LARGE, 1));
        rig.queue.putWriteBuffer(device, 0, LARGE, host, false, new CLEventList(gate), null);
        NativeMemory.free(address);
        gate.setComplete();
        assertWritten(LARGE);
    }

    @Test
    void aRetainedQueueEndsWithItsLastRelease() {
        assumeTestDriver();
        CL cl = rig.context.getCL();
        CLCommandQueue queue = rig.queue.getDevice().createCommandQueue();
        long withIt = TestDriver.live(TestDriver.Kind.QUEUE);
        cl.clRetainCommandQueue(queue.ID);
        writeAndDrop(queue, SMALL, null);
        cl.clReleaseCommandQueue(queue.ID);
        gate.setComplete();
        queue.finish().release();
        assertWritten(SMALL);
        Eventually.holds("it is gone", () -> TestDriver.live(TestDriver.Kind.QUEUE) < withIt);
    }

    @Test
    void memoryGoesEvenIfMarkersFail() {
        assumeTestDriver();
        TestDriver.fail("clEnqueueMarker", -5);
        try {
            WeakReference<ByteBuffer> host = writeAndDrop(rig.queue, SMALL, null);
            Eventually.holds("a marker is tried", () -> !TestDriver.failed().isEmpty());
            System.gc();
            assertFalse(host.refersTo(null));
            gate.setComplete();
            Eventually.collected(host);
        } finally {
            TestDriver.reset();
        }
    }
}
