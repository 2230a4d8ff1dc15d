package org.ferrocl.transfers;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLEvent.ExecutionStatus;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLUserEvent;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.ferrocl.testing.DriverCall;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** NVIDIA's driver gets a released sub-buffer back only when that can neither crash it nor lose data. */
class SubBufferTest extends OnRig {
    private static final int PART = 4096;

    private final AtomicBoolean isDestroyed = new AtomicBoolean();

    private CLBuffer<ByteBuffer> partOf(CLBuffer<ByteBuffer> parent) {
        CLBuffer<ByteBuffer> part = parent.createSubBuffer(PART, PART);
        part.getBuffer().put(0, Rig.noise(PART, 1));
        part.registerDestructorCallback(memory -> isDestroyed.set(true));
        return part;
    }

    @ParameterizedTest
    @EnumSource(names = {"READ_WRITE", "COPY_BUFFER", "USE_BUFFER"})
    void whatWentThroughAPartOutlivesIt(Mem kind) {
        CLBuffer<ByteBuffer> parent = rig.context.createByteBuffer(3 * PART, kind);
        CLBuffer<ByteBuffer> part = partOf(parent);
        rig.queue.putWriteBuffer(part, 0, PART, Rig.direct(PART).put(0, Rig.noise(PART, 2)), false);
        part.release();
        Eventually.holds("the part is destroyed with no further call", isDestroyed::get);

        assertArrayEquals(Rig.noise(PART, 2), Arrays.copyOfRange(rig.contents(parent), PART, 2 * PART));
    }

    @Test
    void aPartGoesAfterItsCommandsAndAfterItsParentHasMovedToTheDevice() {
        assumeTestDriver();
        Eventually.holds("the parts of earlier tests are gone", () -> TestDriver.live(TestDriver.Kind.MEM) == 0);
        CLBuffer<ByteBuffer> part = partOf(rig.context.createByteBuffer(3 * PART));
        CLUserEvent gate = CLUserEvent.create(rig.context);
        rig.queue.putWriteBuffer(part, false, new CLEventList(gate), null);
        TestDriver.reset();
        TestDriver.record();
        part.release();
        Eventually.holds("the janitor has been round", () -> TestDriver.count("clEnqueueMarker") > 0);
        assertEquals(0, TestDriver.count("clReleaseMemObject"));

        gate.setComplete();
        Eventually.holds("the part is destroyed", isDestroyed::get);
        List<String> calls = TestDriver.recorded().stream()
                .map(DriverCall::name)
                .filter(name -> name.matches("clReleaseMemObject|clEnqueueMigrateMemObjects"))
                .limit(2)
                .toList();
        TestDriver.reset();
        assertEquals(List.of("clEnqueueMigrateMemObjects", "clReleaseMemObject"), calls);
    }

    @Test
    void aPartOutlastsANewerOneThatOverlapsIt() {
        CLBuffer<ByteBuffer> parent = rig.context.createByteBuffer(3 * PART);
        CLBuffer<ByteBuffer> older = partOf(parent);
        CLBuffer<ByteBuffer> newer = parent.createSubBuffer(0, PART + 1);
        CLBuffer<ByteBuffer> apart = parent.createSubBuffer(2 * PART, PART);
        AtomicBoolean isSwept = new AtomicBoolean();
        apart.registerDestructorCallback(memory -> isSwept.set(true));
        rig.queue.putWriteBuffer(older, true).putWriteBuffer(newer, true).finish();

        older.release();
        apart.release();
        Eventually.holds("a part that overlaps none is destroyed", isSwept::get);
        assertFalse(isDestroyed.get());

        newer.release();
        Eventually.holds("the older part is destroyed", isDestroyed::get);
    }

    @Test
    void windowsThatFollowEachOtherDoNotPileUp() {
        assumeTestDriver();
        CLBuffer<ByteBuffer> parent = rig.context.createByteBuffer(PART);
        long most = 0;
        for (int length = 1; length <= 500; length++) {
            CLBuffer<ByteBuffer> window = parent.createSubBuffer(0, length);
            most = Math.max(most, TestDriver.live(TestDriver.Kind.MEM));
            rig.queue.putWriteBuffer(window, false).finish();
            window.release();
        }
        assertTrue(most < 100, most + " memory objects were live at once");
    }

    @Test
    void aPartIsMadeAfterEarlierCommandsAreSubmittedThoughAnotherThreadWaitsForThem() throws InterruptedException {
        CLBuffer<ByteBuffer> parent = rig.context.createByteBuffer(Rig.MIB);
        CLUserEvent gate = CLUserEvent.create(rig.context);
        CLEventList last = new CLEventList(1);
        rig.queue.putWaitForEvents(new CLEventList(gate), false);
        for (int i = 0; i < 1000; i++) {
            rig.queue.putCopyBuffer(parent, parent, 0, Rig.MIB / 2, Rig.MIB / 2, i == 999 ? last : null);
        }
        Thread waiter = new Thread(rig.queue::finish);
        waiter.start();
        // These find no quiet moment, and use up the patience for one.
        for (int i = 0; i < 20; i++) {
            parent.createSubBuffer(0, PART);
        }

        gate.setComplete();
        parent.createSubBuffer(0, PART);
        assertNotEquals(ExecutionStatus.QUEUED, last.getEvent(0).getStatus());
        waiter.join();
    }

    @Test
    void partsAreMadeAndReleasedWhileTheQueueIsHeldUp() {
        CLBuffer<ByteBuffer> parent = rig.context.createByteBuffer(3 * PART);
        CLUserEvent gate = CLUserEvent.create(rig.context);
        rig.queue.putWriteBuffer(parent, false, new CLEventList(gate), null);
        for (int i = 0; i < 5000; i++) {
            parent.createSubBuffer(0, PART).release();
        }
        CLBuffer<ByteBuffer> last = partOf(parent);
        rig.queue.putWriteBuffer(last, false);
        last.release();
        gate.setComplete();

        assertArrayEquals(Rig.noise(PART, 1), Arrays.copyOfRange(rig.contents(parent), PART, 2 * PART));
        Eventually.holds("the last part is destroyed", isDestroyed::get);
    }
}
