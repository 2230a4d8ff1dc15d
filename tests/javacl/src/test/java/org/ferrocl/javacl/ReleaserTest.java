package org.ferrocl.javacl;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLUserEvent;
import java.util.concurrent.atomic.AtomicBoolean;
import org.bridj.Pointer;
import org.ferrocl.Reaper;
import org.ferrocl.testing.Eventually;
import org.junit.jupiter.api.Test;

/** A pointer's releaser may do anything to its memory, so it waits for the pointer's commands. */
class ReleaserTest extends OnDevice {
    private static final int LENGTH = 2048;

    private final CLBuffer<Integer> buffer = context.createIntBuffer(USAGE, LENGTH);
    private final AtomicBoolean isReleased = new AtomicBoolean();

    private void writeOftenAndDrop(CLEvent lastAfter) {
        Pointer<Integer> host = Pointer.pointerToInts(range(0, LENGTH)).withReleaser(it -> isReleased.set(true));
        for (int i = 0; i < 20; i++) {
            buffer.write(queue, host, false);
            queue.finish();
        }
        buffer.write(queue, host, false, lastAfter);
    }

    @Test
    void thatOfAMuchUsedPointerToo() {
        CLUserEvent gate = context.createUserEvent();
        writeOftenAndDrop(gate);
        Reaper.collect();
        Reaper.collect();
        boolean wasEarly = isReleased.get();
        gate.setComplete();
        assertFalse(wasEarly);
        assertArrayEquals(range(0, LENGTH), ints(buffer));
        Eventually.afterCollection("the releaser runs", isReleased::get);
    }
}
