package org.ferrocl.javacl;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLUserEvent;
import com.nativelibs4java.util.NIOUtils;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.IntBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.List;
import org.bridj.Pointer;
import org.ferrocl.Reaper;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Host memory stays for as long as the driver uses it, and no longer. */
@Tag("pointers")
class HostMemoryTest {
    @Test
    void isHeldWhileTheDriverUsesIt() {
        Scenario.of(
                        Cases.class,
                        "droppedDuringAWrite",
                        "droppedDuringARead",
                        "droppedUnderABuffer",
                        "droppedAfterATransfer",
                        "mappingOfADroppedBuffer")
                .succeed();
    }

    @Test
    void isSafeAfterRelease() {
        OnDevice.assumeOurPointer();
        Scenario.of(
                        Cases.class,
                        "releasedBeforeATransfer",
                        "releasedDuringAWrite",
                        "releasedUnderABuffer",
                        "mappingOfAReleasedBuffer",
                        "readOnlyPointer")
                .succeed();
    }

    @Test
    void ofAPointerStaysPinnedOnAGpuUntilItsRelease() {
        OnDevice.assumeOurPointer();
        Scenario.of(Cases.class, "pinned")
                .withTestDriver()
                .env("FERROCL_TEST_DRIVER", "gpu")
                .succeed();
    }

    static final class Cases extends OnDevice {
        /** Large enough that the allocator gives freed memory back to the system, where a touch of it crashes. */
        private static final int LENGTH = 9 << 20;

        private static final int[] VALUES = range(0, LENGTH);

        private final CLUserEvent gate = context.createUserEvent();

        private static void collect() {
            Eventually.collected(new WeakReference<>(new Object()));
            System.runFinalization();
            Reaper.collect();
        }

        private static IntBuffer direct() {
            return NIOUtils.directInts(LENGTH, null).put(VALUES);
        }

        void droppedDuringAWrite() {
            CLBuffer<Integer> fromPointer = context.createIntBuffer(USAGE, LENGTH - 1);
            CLBuffer<Integer> fromNio = context.createIntBuffer(USAGE, LENGTH);
            fromPointer.write(queue, Pointer.pointerToInts(VALUES).next(), false, gate);
            fromNio.write(queue, direct(), false, gate);
            collect();
            gate.setComplete();
            assertArrayEquals(range(1, LENGTH), ints(fromPointer));
            assertArrayEquals(VALUES, ints(fromNio));
        }

        void droppedDuringARead() {
            CLBuffer<Integer> buffer = counting(LENGTH);
            CLEvent read = buffer.read(queue, Pointer.allocateInts(LENGTH), false, gate);
            buffer.release();
            collect();
            gate.setComplete();
            read.waitFor();
            assertEquals(0, read.getCommandExecutionStatusValue());
        }

        void droppedUnderABuffer() {
            CLBuffer<Integer> overPointer = context.createIntBuffer(USAGE, Pointer.pointerToInts(VALUES), false);
            CLBuffer<Integer> overNio = context.createIntBuffer(USAGE, direct(), false);
            collect();
            assertArrayEquals(VALUES, ints(overPointer));
            assertArrayEquals(VALUES, ints(overNio));
        }

        void droppedAfterATransfer() {
            CLBuffer<Integer> buffer = counting(16);
            Pointer<Integer> pointer = Pointer.allocateInts(16);
            IntBuffer nio = NIOUtils.directInts(16, null);
            List<Reference<?>> hosts = List.of(new WeakReference<>(pointer), new WeakReference<>(nio));
            buffer.read(queue, pointer, false);
            buffer.write(queue, nio, false);
            queue.finish();
            pointer = null;
            nio = null;
            hosts.forEach(Eventually::collected);
            assertArrayEquals(new int[16], ints(buffer));
        }

        void mappingOfADroppedBuffer() {
            Pointer<Integer> view =
                    counting(LENGTH).map(queue, CLMem.MapFlags.Read).next(LENGTH - 1);
            collect();
            assertEquals(LENGTH - 1, view.getInt());
        }

        void releasedBeforeATransfer() {
            CLBuffer<Integer> buffer = counting(16);
            Pointer<Integer> pointer = Pointer.allocateInts(17);
            Pointer<Integer> view = pointer.next();
            buffer.read(queue, view, true);
            pointer.release();
            assertRefused(IllegalStateException.class, () -> buffer.read(queue, view, true), "released");
            assertRefused(IllegalStateException.class, () -> buffer.write(queue, pointer, false), "released");
            assertRefused(IllegalStateException.class, () -> context.createIntBuffer(USAGE, view), "released");
            assertArrayEquals(range(0, 16), ints(buffer));
        }

        void releasedDuringAWrite() {
            CLBuffer<Integer> buffer = context.createIntBuffer(USAGE, LENGTH);
            Pointer<Integer> pointer = Pointer.pointerToInts(VALUES);
            buffer.write(queue, pointer, false, gate);
            pointer.release();
            collect();
            gate.setComplete();
            assertArrayEquals(VALUES, ints(buffer));
        }

        void releasedUnderABuffer() {
            Pointer<Integer> pointer = Pointer.pointerToInts(VALUES);
            CLBuffer<Integer> buffer = context.createIntBuffer(USAGE, pointer, false);
            pointer.release();
            collect();
            assertArrayEquals(VALUES, ints(buffer));
        }

        void mappingOfAReleasedBuffer() {
            CLBuffer<Integer> buffer = counting(LENGTH);
            Pointer<Integer> view = buffer.map(queue, CLMem.MapFlags.ReadWrite).next(5);
            collect();
            assertEquals(5, view.getInt());
            buffer.release();
            queue.finish();
            assertRefused(IllegalStateException.class, view::getInt, "released");
            assertRefused(IllegalStateException.class, () -> counting(4).write(queue, view, true), "released");
        }

        void readOnlyPointer() {
            IntBuffer memory = NIOUtils.directInts(4, null);
            Pointer<Integer> pointer = Pointer.pointerToInts(memory.asReadOnlyBuffer());
            assertRefused(ReadOnlyBufferException.class, () -> counting(4).read(queue, pointer, true));
            assertEquals(0, memory.get(3));
        }

        void pinned() {
            CLBuffer<Integer> buffer = context.createIntBuffer(USAGE, LENGTH);
            Pointer<Integer> pointer = Pointer.pointerToInts(VALUES);
            for (int i = 0; i < 4; i++) {
                buffer.write(queue, pointer, true);
            }
            long address = pointer.getPeer();
            assertTrue(isPinned(address));
            assertTrue(context.liveObjects().pinnedBytes() >= 4L * LENGTH);
            pointer.release();
            Eventually.holds("the pin is gone", () -> !isPinned(address));
            assertArrayEquals(VALUES, ints(buffer));
        }

        private static boolean isPinned(long address) {
            return TestDriver.hostRanges().stream()
                    .anyMatch(range ->
                            range.address() <= address && address + 4L * LENGTH <= range.address() + range.size());
        }
    }
}
