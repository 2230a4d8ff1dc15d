package org.ferrocl.jocl;

import static com.jogamp.opencl.CLEvent.ExecutionStatus.QUEUED;
import static com.jogamp.opencl.CLEvent.ExecutionStatus.SUBMITTED;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLEvent;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLUserEvent;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Runs the forms of one command, and checks the data and the event of each. A null type is not checked. */
record Overloads(CLCommandQueue queue, CLEvent.CommandType type, Runnable reset, Runnable check) {
    Overloads plain(Runnable command) {
        reset.run();
        command.run();
        queue.finish();
        check.run();
        return this;
    }

    Overloads withEvent(Consumer<CLEventList> command) {
        return plain(() -> {
            CLEventList events = new CLEventList(1);
            command.accept(events);
            assertEquals(1, events.size());
            events.waitForEvents();
            if (type != null) {
                assertEquals(type, events.getEvent(0).getType());
            }
            events.release();
        });
    }

    /** The command must not block, for its condition is met only after it has returned. */
    Overloads withCondition(BiConsumer<CLEventList, CLEventList> command) {
        return withEvent(events -> {
            CLUserEvent gate = CLUserEvent.create(queue.getContext());
            try {
                command.accept(new CLEventList(gate), events);
                queue.flush();
                CLEvent.ExecutionStatus status = events.getEvent(0).getStatus();
                assertTrue(status == QUEUED || status == SUBMITTED, () -> "The command is already " + status);
            } finally {
                gate.setComplete();
            }
        });
    }
}
