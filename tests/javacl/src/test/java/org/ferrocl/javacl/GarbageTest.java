package org.ferrocl.javacl;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLImage2D;
import com.nativelibs4java.opencl.CLImageFormat;
import com.nativelibs4java.opencl.CLImageFormat.ChannelDataType;
import com.nativelibs4java.opencl.CLImageFormat.ChannelOrder;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.util.NIOUtils;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.IntBuffer;
import org.bridj.Pointer;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Commands without events allocate nothing, even where no compiler removes allocations. */
@Tag("pointers")
class GarbageTest {
    @Test
    void commandsWithoutEventsMakeNone() {
        Scenario.of(Commands.class, "run").withTestDriver().succeed();
    }

    static final class Commands extends OnDevice {
        private static final int CALLS = 10_000;
        private static final CLEvent[] NO_EVENT = {CLEvent.FIRE_AND_FORGET};

        void run() {
            CLBuffer<Integer> buffer = counting(16);
            CLBuffer<Integer> other = counting(16);
            CLImage2D image =
                    context.createImage2D(USAGE, new CLImageFormat(ChannelOrder.RGBA, ChannelDataType.UNormInt8), 4, 4);
            CLKernel kernel = kernel("put", buffer, 1);
            Pointer<Integer> pointer = Pointer.allocateInts(16);
            IntBuffer nio = NIOUtils.directInts(16, null);
            int[] size = {16};
            TestDriver.idle(true);
            assertNoGarbage("write", () -> buffer.write(queue, pointer, false, NO_EVENT));
            assertNoGarbage("read", () -> buffer.read(queue, 2, 8, pointer, true, NO_EVENT));
            assertNoGarbage("NIO write", () -> buffer.write(queue, nio, false, NO_EVENT));
            assertNoGarbage("image read", () -> image.read(queue, 0, 0, 4, 4, 0, pointer, true, NO_EVENT));
            assertNoGarbage("copy", () -> buffer.copyTo(queue, other, NO_EVENT));
            assertNoGarbage("launch", () -> {
                kernel.setArg(0, buffer);
                kernel.setArg(1, 1000);
                kernel.enqueueNDRange(queue, size, NO_EVENT);
            });
            queue.finish();
            TestDriver.idle(false);
        }

        private static void assertNoGarbage(String what, Runnable command) {
            ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            command.run();
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < CALLS; i++) {
                command.run();
            }
            long bytes = threads.getCurrentThreadAllocatedBytes() - before;
            assertEquals(0, bytes / CALLS, "bytes in each " + what);
        }
    }
}
