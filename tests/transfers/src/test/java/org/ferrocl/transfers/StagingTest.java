package org.ferrocl.transfers;

import static org.ferrocl.transfers.Rig.MIB;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLException;
import com.jogamp.opencl.CLUserEvent;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.ferrocl.testing.DriverCall;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Test;

class StagingTest extends OnRig {
    private static final int SIZE = 24 * MIB;

    private final CLBuffer<?> device = rig.context.createBuffer(SIZE);

    private void warmUpTheRing() {
        for (int i = 0; i < 5; i++) {
            rig.contents(device);
        }
    }

    @Test
    void anyRangeOfAnArrayArrivesAndNothingBesideIt() {
        Random random = new Random(1);
        byte[] model = new byte[SIZE];
        rig.queue.putWriteBuffer(device, 0, SIZE, model);
        for (int round = 0; round < 12; round++) {
            int length = 1 + random.nextInt((SIZE - 64) >> (round % 6));
            int offset = random.nextInt(SIZE - length);
            int skip = random.nextInt(64);
            byte[] data = Rig.noise(skip + length + 1, round);
            rig.queue.putWriteBuffer(device, offset, length, ByteBuffer.wrap(data, skip, length), round % 2 == 0);
            System.arraycopy(data, skip, model, offset, length);

            byte[] expected = data.clone();
            Arrays.fill(data, skip, skip + length, (byte) 0);
            rig.queue.putReadBuffer(device, offset, length, ByteBuffer.wrap(data, skip, length), true);
            assertArrayEquals(expected, data);
        }
        assertArrayEquals(model, rig.contents(device));
    }

    @Test
    void aRangeMayEndInsideAnElement() {
        byte[] data = Rig.noise(SIZE, 1);
        rig.queue.putWriteBuffer(device, 0, SIZE, data);
        for (int length : new int[] {3, 13, 2 * MIB + 5}) {
            long[] elements = new long[length / Long.BYTES + 1];
            Arrays.fill(elements, -1);
            rig.queue.putReadBuffer(device, 0, length, elements).putWriteBuffer(device, 1, length, elements);

            ByteBuffer seen = ByteBuffer.allocate(elements.length * Long.BYTES).order(ByteOrder.nativeOrder());
            seen.asLongBuffer().put(elements);
            assertEquals(ByteBuffer.wrap(data, 0, length), seen.slice(0, length));
            assertEquals(-1, seen.get(length));
            System.arraycopy(data, 0, data, 1, length);
            assertArrayEquals(data, rig.contents(device));
        }
    }

    @Test
    void directMemoryThatIsUsedOnceGoesThroughThePinnedRing() {
        assumeTestDriver();
        warmUpTheRing();
        TestDriver.Range ring = TestDriver.hostRanges().get(0);
        TestDriver.record();
        rig.checkBothWays(device.cloneWith(Rig.direct(SIZE)), 1);
        List<DriverCall> writes = TestDriver.recorded("clEnqueueWriteBuffer");
        TestDriver.reset();

        assertEquals(
                2L * SIZE,
                writes.stream().mapToLong(write -> write.value("size")).sum());
        for (DriverCall write : writes) {
            assertTrue(Long.compareUnsigned(write.value("ptr") - ring.address(), ring.size()) < 0);
        }
        rig.close();
        assertEquals(List.of(), TestDriver.hostRanges());
    }

    @Test
    void aWriteSeesWhatAnEarlierReadBrings() {
        warmUpTheRing();
        byte[] data = Rig.noise(SIZE, 1);
        CLBuffer<?> target = rig.context.createBuffer(SIZE);
        ByteBuffer between = Rig.direct(SIZE);
        rig.queue
                .putWriteBuffer(device, 0, SIZE, data)
                .putReadBuffer(device, 0, SIZE, between, false)
                .putWriteBuffer(target, 0, SIZE, between, true);
        assertArrayEquals(data, rig.contents(target));
    }

    @Test
    void anotherThreadNeverSeesHalfAWrite() {
        byte[][] fills = {new byte[SIZE], new byte[SIZE]};
        Arrays.fill(fills[1], (byte) 1);
        rig.queue.putWriteBuffer(device, 0, SIZE, fills[0]);
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < 10; i++) {
                rig.queue.putWriteBuffer(device, 0, SIZE, fills[i % 2]);
            }
        });
        // One command copies two rows of one byte, from the first chunk and from a later one.
        CLBuffer<ByteBuffer> ends = rig.context.createByteBuffer(2);
        do {
            rig.queue.putCopyBufferRect(device, ends, 0, 0, 0, 0, 0, 0, 1, 2, 1, SIZE / 2, 0, 1, 0, null, null);
            rig.queue.putReadBuffer(ends, true);
            assertEquals(ends.getBuffer().get(0), ends.getBuffer().get(1));
        } while (!writer.isDone());
        writer.join();
    }

    @Test
    void aNonBlockingWriteReturnsAlthoughItsQueueIsHeldUp() {
        byte[] data = Rig.noise(SIZE, 1);
        CLUserEvent gate = CLUserEvent.create(rig.context);
        ByteBuffer heap = ByteBuffer.wrap(data.clone());
        rig.queue.putWriteBuffer(device, 0, SIZE, heap, false, new CLEventList(gate), null);
        Arrays.fill(heap.array(), (byte) 0);
        gate.setComplete();
        assertArrayEquals(data, rig.contents(device));
    }

    @Test
    void theCollectorRunsWhileAnArrayWaitsForTheDevice() {
        byte[] data = Rig.noise(SIZE, 1);
        CLUserEvent gate = CLUserEvent.create(rig.context);
        rig.queue.putWriteBuffer(device, 0, SIZE, ByteBuffer.wrap(data), false, new CLEventList(gate), null);
        CompletableFuture<byte[]> read = CompletableFuture.supplyAsync(() -> rig.contents(device));
        for (int i = 0; i < 3; i++) {
            Eventually.collected(new WeakReference<>(new Object()));
        }
        assertFalse(read.isDone());
        gate.setComplete();
        assertArrayEquals(data, read.join());
    }

    @Test
    void aPieceThatFailsIsThrownAndTheRingWorksOn() {
        assumeTestDriver();
        byte[] data = Rig.noise(SIZE, 1);
        long events = TestDriver.live(TestDriver.Kind.EVENT);
        TestDriver.failNth("clEnqueueWriteBuffer", 3, -5);
        assertThrows(
                CLException.CLOutOfResourcesException.class, () -> rig.queue.putWriteBuffer(device, 0, SIZE, data));
        TestDriver.reset();
        assertTrue(TestDriver.live(TestDriver.Kind.EVENT) <= events);
        rig.queue.putWriteBuffer(device, 0, SIZE, data);
        assertArrayEquals(data, rig.contents(device));
    }
}
