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
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.ferrocl.Diagnostics;
import org.ferrocl.NativeMemory;
import org.ferrocl.testing.Eventually;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A small buffer that a queue keeps using is not held. Its memory waits for its commands all the same. */
class RegularsTest extends OnRig {
    private static final int SIZE = 64 << 10;
    private static final int MOVED = 256;

    /** Enough for a queue to admit the buffer, wherever its count stood. */
    private static final int USES = 10;

    private final CLBuffer<?> device = rig.context.createBuffer(MOVED);
    private final CLUserEvent gate = CLUserEvent.create(rig.context);

    /** Runs the cleaners of other tests' regulars, which would take up room, and might come to be held here. */
    @BeforeEach
    void collect() {
        for (int i = 0; i < 2; i++) {
            Eventually.collected(new WeakReference<>(Rig.direct(1)));
        }
    }

    @AfterEach
    void openTheGate() {
        if (!gate.isComplete()) {
            gate.setComplete();
        }
    }

    private ByteBuffer regularOf(CLCommandQueue queue, ByteBuffer host) {
        for (int i = 0; i < USES; i++) {
            queue.putWriteBuffer(device, 0, MOVED, host, false, null, null).finish();
        }
        return host;
    }

    private boolean isHeldBy(CLCommandQueue queue, ByteBuffer host) {
        CLUserEvent brief = CLUserEvent.create(rig.context);
        queue.putWriteBuffer(device, 0, MOVED, host, false, new CLEventList(brief), null);
        long held = Diagnostics.heldBuffers();
        brief.setComplete();
        queue.finish();
        return held > 0;
    }

    private WeakReference<ByteBuffer> writeBehindTheGate(CLCommandQueue queue, ByteBuffer host) {
        queue.putWriteBuffer(device, 0, MOVED, host.put(0, Rig.noise(MOVED, 1)), false, new CLEventList(gate), null);
        return new WeakReference<>(host);
    }

    private void assertWrittenBy(CLCommandQueue queue) {
        gate.setComplete();
        byte[] written = new byte[MOVED];
        queue.putReadBuffer(device, 0, MOVED, written);
        assertArrayEquals(Rig.noise(MOVED, 1), written);
    }

    private static long directBytes() {
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .filter(pool -> pool.getName().equals("direct"))
                .mapToLong(BufferPoolMXBean::getTotalCapacity)
                .sum();
    }

    @Test
    void aCollectedOnesMemoryIsFreedAfterItsCommand() {
        WeakReference<ByteBuffer> host = writeBehindTheGate(rig.queue, regularOf(rig.queue, Rig.direct(SIZE)));
        assertEquals(0, Diagnostics.heldBuffers());
        Eventually.collected(host);
        Eventually.holds("the queue takes over", () -> Diagnostics.heldBuffers() == 1);
        long withIt = directBytes();
        assertWrittenBy(rig.queue);
        Eventually.holds("the memory is freed", () -> directBytes() <= withIt - SIZE);
    }

    @Test
    void aCleanerThatIsRunByHandWaitsOnlyIfThereAreCommands() throws ReflectiveOperationException {
        ByteBuffer idle = regularOf(rig.queue, Rig.direct(SIZE));
        ByteBuffer busy = regularOf(rig.queue, Rig.direct(SIZE));
        long withBoth = directBytes();
        FreedByHand.clean(idle);
        assertTrue(directBytes() <= withBoth - SIZE);
        writeBehindTheGate(rig.queue, busy);
        long withBusy = directBytes();
        FreedByHand.clean(busy);
        assertEquals(withBusy, directBytes());
        assertWrittenBy(rig.queue);
        Eventually.holds("both are freed", () -> directBytes() <= withBoth - 2 * SIZE);
    }

    @Test
    void ourOwnMemoryOutlivesItsRelease() {
        long address = NativeMemory.allocate(SIZE);
        writeBehindTheGate(rig.queue, regularOf(rig.queue, NativeMemory.wrap(address, SIZE, null)));
        assertEquals(0, Diagnostics.heldBuffers());
        NativeMemory.free(address);
        assertEquals(1, Diagnostics.heldBuffers());
        assertWrittenBy(rig.queue);
    }

    @Test
    void itsMemoryWaitsForAQueueThatHasNotAdmittedIt() {
        CLCommandQueue other = rig.context.getMaxFlopsDevice().createCommandQueue();
        WeakReference<ByteBuffer> host = writeBehindTheGate(other, regularOf(rig.queue, Rig.direct(SIZE)));
        System.gc();
        Eventually.holds("it is held one way or the other", () -> Diagnostics.heldBuffers() == 1);
        assertWrittenBy(other);
        Eventually.collected(host);
    }

    @Test
    void itsMemoryWaitsWhileOneThreadFinishesTheQueueAndAnotherLetsGoOfIt() throws Exception {
        CL cl = rig.context.getCL();
        ByteBuffer host = regularOf(rig.queue, Rig.direct(SIZE));
        writeBehindTheGate(rig.queue, host);
        cl.clRetainCommandQueue(rig.queue.ID);
        Thread waiter = new Thread(rig.queue::finish);
        waiter.start();
        // Time to get into the driver. If it is late, the test only shows less.
        waiter.join(100);
        cl.clReleaseCommandQueue(rig.queue.ID);
        long withIt = directBytes();
        FreedByHand.clean(host);
        assertEquals(withIt, directBytes());
        assertWrittenBy(rig.queue);
        waiter.join();
    }

    @Test
    void newMemoryAtItsAddressIsHeld() throws ReflectiveOperationException {
        for (int round = 0; round < 100; round++) {
            ByteBuffer gone = regularOf(rig.queue, Rig.direct(MOVED));
            assertFalse(isHeldBy(rig.queue, gone));
            long address = NativeMemory.address(gone);
            FreedByHand.clean(gone);
            ByteBuffer next = Rig.direct(MOVED);
            if (NativeMemory.address(next) == address) {
                assertTrue(isHeldBy(rig.queue, next));
                return;
            }
        }
        throw new AssertionError("no address came again");
    }

    @Test
    void aLargerBufferIsHeldHoweverOftenItIsUsed() {
        WeakReference<ByteBuffer> host = writeBehindTheGate(rig.queue, regularOf(rig.queue, Rig.direct(SIZE + 1)));
        System.gc();
        assertFalse(host.refersTo(null));
        assertWrittenBy(rig.queue);
    }

    @Test
    void pastEightMebibytesOfThemBuffersAreHeld() throws ReflectiveOperationException {
        List<ByteBuffer> regulars = new ArrayList<>();
        while (regulars.size() <= 8 * Rig.MIB / SIZE) {
            regulars.add(regularOf(rig.queue, Rig.direct(SIZE)));
        }
        assertTrue(regulars.stream().anyMatch(it -> !isHeldBy(rig.queue, it)));
        assertTrue(isHeldBy(rig.queue, regulars.get(regulars.size() - 1)));
        for (ByteBuffer regular : regulars) {
            FreedByHand.clean(regular);
        }
        assertFalse(isHeldBy(rig.queue, regularOf(rig.queue, Rig.direct(SIZE))));
    }
}
