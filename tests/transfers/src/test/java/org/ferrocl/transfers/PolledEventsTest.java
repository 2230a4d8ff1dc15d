package org.ferrocl.transfers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLEvent;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLUserEvent;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Test;

/** On NVIDIA, the listeners of pending events do not go through the driver's callbacks. */
class PolledEventsTest extends OnRig {
    private static final int COMMANDS = 200;

    private final CLUserEvent gate = CLUserEvent.create(rig.context);

    @Test
    void eachListenerRunsOnceWithNoFurtherCall() {
        CLBuffer<?> buffer = rig.context.createByteBuffer(64);
        List<Integer> heard = new CopyOnWriteArrayList<>();
        CLEventList events = new CLEventList(COMMANDS);
        for (int i = 0; i < COMMANDS; i++) {
            int command = i;
            rig.queue.putWriteBuffer(buffer, false, new CLEventList(gate), events);
            events.getEvent(i).registerCallback((event, status) -> heard.add(command));
        }
        assertEquals(List.of(), heard);
        gate.setComplete();
        Eventually.holds("every listener runs", () -> heard.size() == COMMANDS);
        assertEquals(
                IntStream.range(0, COMMANDS).boxed().toList(),
                heard.stream().sorted().toList());
        events.release();
    }

    @Test
    void aFailureIsHeardAndTheDriverIsNotAskedToCallBack() {
        assumeTestDriver();
        TestDriver.reset();
        CompletableFuture<?> future = gate.toFuture();
        gate.setStatus(CLEvent.ExecutionStatus.ERROR);
        Eventually.holds("the listener runs", future::isDone);
        assertTrue(future.isCompletedExceptionally());
        assertEquals(0, TestDriver.count("clSetEventCallback"));
    }
}
