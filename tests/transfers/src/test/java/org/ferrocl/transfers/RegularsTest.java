package org.ferrocl.transfers;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLUserEvent;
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

    /** Other tests' regulars would use up the room for them. */
    @BeforeEach
    void collect() {
        Eventually.collected(new WeakReference<>(Rig.direct(1)));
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
        FreedByHand.clean(busy);
        assertEquals(1, Diagnostics.heldBuffers());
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
    void newMemoryAtItsAddressIsHeld() throws ReflectiveOperationException {
        for (int round = 0; round < 100; round++) {
            ByteBuffer gone = regularOf(rig.queue, Rig.direct(MOVED));
            long address = NativeMemory.address(gone);
            FreedByHand.clean(gone);
            ByteBuffer next = Rig.direct(MOVED);
            if (NativeMemory.address(next) == address) {
                writeBehindTheGate(rig.queue, next);
                assertEquals(1, Diagnostics.heldBuffers());
                assertWrittenBy(rig.queue);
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
        writeBehindTheGate(rig.queue, regulars.get(regulars.size() - 1));
        assertEquals(1, Diagnostics.heldBuffers());
        assertWrittenBy(rig.queue);
        for (ByteBuffer regular : regulars) {
            FreedByHand.clean(regular);
        }
    }
}
