package org.ferrocl.safety;

import static org.ferrocl.safety.Bytes.noise;
import static org.ferrocl.safety.Bytes.zeros;
import static org.ferrocl.safety.Route.PAGE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLEvent.ExecutionStatus;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLException.CLExecStatusErrorForEventsInWaitListException;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLUserEvent;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Event lists keep their bounds, and a failed command is never taken for a complete one. */
class EventTest extends OnDevice {
    @ParameterizedTest
    @EnumSource
    void aFullListEnqueuesNoTransfer(Route route) {
        CLMemory<?> memory = route.create(context, PAGE);
        CLEventList full = new CLEventList(1);
        route.write(queue, memory.cloneWith(noise(PAGE)), true, null, full);
        CLMemory<ByteBuffer> twin = memory.cloneWith(zeros(PAGE));

        refused(RuntimeException.class, () -> route.write(queue, twin, true, null, full), "full");
        refused(RuntimeException.class, () -> route.read(queue, twin, true, null, full), "full");

        assertEquals(zeros(PAGE), twin.getBuffer());
        assertEquals(noise(PAGE), route.contents(queue, memory, PAGE));
        assertEquals(1, full.size());
    }

    @Test
    void aFullListEnqueuesNoOtherCommand() {
        CLBuffer<IntBuffer> out = cell();
        CLKernel kernel = kernel("k").putArg(out);
        CLEventList full = new CLEventList(1);
        queue.putMarker(full);

        for (Executable command : List.<Executable>of(
                () -> queue.putTask(kernel, full),
                () -> queue.put1DRangeKernel(kernel, 0, 1, 0, full),
                () -> queue.putCopyBuffer(context.createBuffer(noise(4), Mem.COPY_BUFFER), out, 0, 0, 4, full),
                () -> queue.putMapBuffer(out, CLMemory.Map.READ, true, full),
                () -> queue.putMarker(full))) {
            refused(RuntimeException.class, command, "full");
        }

        assertEquals(0, valueOf(out));
        assertEquals(0, out.getMapCount());
    }

    @Test
    void waitsCheckTheirRange() {
        CLUserEvent open = CLUserEvent.create(context);
        CLEventList list = new CLEventList(
                CLUserEvent.create(context).setComplete(),
                CLUserEvent.create(context).setComplete(),
                open);

        list.waitForEvents(0, 2);

        assertThrows(IndexOutOfBoundsException.class, () -> list.waitForEvents(0, 1000));
        assertThrows(IndexOutOfBoundsException.class, () -> list.waitForEvents(-1, 2));
        assertThrows(IndexOutOfBoundsException.class, () -> list.waitForEvent(3));
        assertThrows(IndexOutOfBoundsException.class, () -> queue.putWaitForEvent(list, 3, true));
        open.setComplete();
    }

    @Test
    void anEmptyListMeansNoEvents() {
        CLBuffer<ByteBuffer> buffer = context.createBuffer(noise(PAGE));
        CLEventList none = new CLEventList(1);

        none.waitForEvents();
        queue.putWaitForEvents(none, true).putWaitForEvents(none, false).putWriteBuffer(buffer, true, none, null);

        assertEquals(noise(PAGE), Route.BUFFER.contents(queue, buffer, PAGE));
    }

    @Test
    void waitingForAFailedEventThrows() {
        CLUserEvent failed = CLUserEvent.create(context).setStatus(ExecutionStatus.ERROR);
        CLEventList list = new CLEventList(failed);

        for (Executable wait : List.<Executable>of(
                list::waitForEvents,
                () -> list.waitForEvent(0),
                () -> queue.putWaitForEvents(list, true),
                () -> queue.putReadBuffer(cell(), true, list, null))) {
            refused(CLExecStatusErrorForEventsInWaitListException.class, wait);
        }
        if (isPocl()) {
            refused(failed::setComplete, "only once");
        }
    }

    /** PoCL 3.1 aborts on a cancelled command that has no event. */
    @Forked
    void commandsBehindAFailedUserEventAreCancelled() {
        for (int i = 0; i < 200; i++) {
            CLCommandQueue own = device.createCommandQueue();
            CLBuffer<ByteBuffer> buffer = context.createByteBuffer(64);
            CLUserEvent gate = CLUserEvent.create(context);
            CLEventList first = new CLEventList(1);
            own.putWriteBuffer(buffer, false, new CLEventList(gate), first);
            own.putWriteBuffer(buffer, false).putReadBuffer(buffer, false);

            gate.setStatus(ExecutionStatus.ERROR);

            refused(first::waitForEvents, "ended with");
            own.release();
        }
    }

    @Test
    void aListenerHearsOfACancelledCommand() throws Exception {
        CLUserEvent gate = CLUserEvent.create(context);
        CompletableFuture<Integer> heard = new CompletableFuture<>();
        behind(gate).registerCallback((event, status) -> heard.complete(status));

        gate.setStatus(ExecutionStatus.ERROR);

        assertTrue(heard.get(30, TimeUnit.SECONDS) < 0);
    }
}
