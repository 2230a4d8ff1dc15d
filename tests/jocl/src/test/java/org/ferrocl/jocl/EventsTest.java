package org.ferrocl.jocl;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLEvent;
import com.jogamp.opencl.CLEvent.ExecutionStatus;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLException;
import com.jogamp.opencl.CLException.CLExecStatusErrorForEventsInWaitListException;
import com.jogamp.opencl.CLException.CLInvalidOperationException;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLUserEvent;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.Test;

/** Event lists, user events, listeners and futures. */
class EventsTest extends OnDevice {
    @Test
    void aFullListRefusesTheCommand() {
        CLBuffer<ByteBuffer> buffer = onDevice(noise(64, 1));
        CLEventList events = new CLEventList(1);
        queue.putMarker(events);
        assertRefused(IndexOutOfBoundsException.class, () -> queue.putWriteBuffer(buffer, true, events), "full");
        assertRefused(
                IndexOutOfBoundsException.class,
                () -> queue.putMapBuffer(buffer, CLMemory.Map.READ, true, events),
                "full");
        assertRefused(IndexOutOfBoundsException.class, () -> queue.putMarker(events), "full");
        assertArrayEquals(noise(64, 1), contentsOf(buffer));
        assertEquals(0, buffer.getMapCount());

        CLEvent first = events.getEvent(0);
        events.release();
        assertTrue(first.isReleased() && events.isReleased());
        queue.putMarker(events);
        assertEquals(1, events.size());
    }

    @Test
    void anEmptyListIsNothingToWaitFor() {
        CLEventList none = new CLEventList(2);
        CLBuffer<ByteBuffer> buffer = onDevice(noise(64, 1));
        none.waitForEvents();
        queue.putWaitForEvents(none, false).putWaitForEvents(none, true).putReadBuffer(buffer, true, none, none);
        assertArrayEquals(noise(64, 1), bytesOf(buffer.getBuffer()));
        assertEquals(1, none.size());
    }

    @Test
    void aRangeWaitsForItsEventsAlone() {
        CLUserEvent open = CLUserEvent.create(context);
        CLUserEvent done = CLUserEvent.create(context).setComplete();
        CLEventList events = new CLEventList(open, done, done, open);
        events.waitForEvents(1, 2);
        events.waitForEvent(1);
        assertEquals(ExecutionStatus.SUBMITTED, open.getStatus());
        assertRefused(IndexOutOfBoundsException.class, () -> events.waitForEvents(1, 1000), "1000", "4");
        assertThrows(IndexOutOfBoundsException.class, () -> events.waitForEvents(-1, 1));
        assertThrows(IndexOutOfBoundsException.class, () -> events.waitForEvent(4));
        open.setComplete();
    }

    @Test
    void aFailedEventFailsEveryWait() {
        CLUserEvent failed = CLUserEvent.create(context).setStatus(ExecutionStatus.ERROR);
        CLEventList events = new CLEventList(failed);
        assertEquals(ExecutionStatus.ERROR, failed.getStatus());
        assertThrows(CLExecStatusErrorForEventsInWaitListException.class, events::waitForEvents);
        assertThrows(CLExecStatusErrorForEventsInWaitListException.class, () -> queue.putWaitForEvents(events, true));
    }

    @Test
    void aUserEventEndsOnce() {
        CLUserEvent event = CLUserEvent.create(context).setComplete().setComplete();
        assumeTrue(isPocl(device.getPlatform()), "NVIDIA lets a user event end again");
        assertRefused(CLInvalidOperationException.class, () -> event.setStatus(ExecutionStatus.ERROR), "once");
        assertTrue(event.isComplete());
    }

    @Test
    void aListenerMayBlockOnTheDevice() throws Exception {
        CLBuffer<ByteBuffer> buffer = context.createBuffer(direct(noise(64, 1)));
        CLUserEvent gate = CLUserEvent.create(context);
        CLEventList written = new CLEventList(1);
        CompletableFuture<List<Object>> heard = new CompletableFuture<>();
        queue.putWriteBuffer(buffer, false, new CLEventList(gate), written).flush();
        written.getEvent(0)
                .registerCallback(
                        (event, status) -> heard.complete(List.of(event, status, direct(contentsOf(buffer)))));
        gate.setComplete();
        assertEquals(List.of(written.getEvent(0), 0, direct(noise(64, 1))), heard.get());
    }

    @Test
    void aFutureEndsAsItsEventDoes() throws Exception {
        CLBuffer<ByteBuffer> buffer = onDevice(noise(64, 1));
        CLUserEvent gate = CLUserEvent.create(context);
        CLEventList read = new CLEventList(1);
        queue.putReadBuffer(buffer, false, new CLEventList(gate), read);
        CompletableFuture<CLEvent> future = read.getEvent(0).toFuture();
        assertFalse(future.isDone());
        gate.setComplete();
        assertSame(read.getEvent(0), future.get());
        assertArrayEquals(noise(64, 1), bytesOf(buffer.getBuffer()));

        CLUserEvent doomed = CLUserEvent.create(context);
        CompletableFuture<CLEvent> failure = doomed.toFuture();
        doomed.setStatus(ExecutionStatus.ERROR);
        assertInstanceOf(
                CLException.class,
                assertThrows(ExecutionException.class, failure::get).getCause());
    }
}
