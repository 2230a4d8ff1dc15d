package org.ferrocl.compat.program;

import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLCommandQueue.Mode;
import com.jogamp.opencl.CLEvent;
import com.jogamp.opencl.CLEvent.ExecutionStatus;
import com.jogamp.opencl.CLEvent.ProfilingCommand;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLUserEvent;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Queues, events, their lists and their listeners. */
final class EventCalls extends Calls {
    private final CLCommandQueue q = w.queue;

    EventCalls(World world) {
        super(world);
    }

    @Override
    void declare() {
        queues();
        lists();
        events();
    }

    private void queues() {
        step(() -> w.made(w.device.createCommandQueue()).equals(q));
        step(() -> w.made(w.device.createCommandQueue(w.oneOf(Mode.values()))));
        step(() -> w.made(w.device.createCommandQueue(Mode.values())));
        step(() -> w.made(w.device.createCommandQueue(w.below(4))));
        step(() -> q.putWriteBuffer(w.buffer(), false).putBarrier().flush().finish());
        // On stock, PoCL ends the process when these do not block.
        step(() -> q.putWaitForEvent(writes(2), w.below(2), true));
        step(() -> q.putWaitForEvents(writes(n()), true));
    }

    private CLEventList writes(int count) {
        CLEventList events = w.made(new CLEventList(count + w.below(2)));
        for (int i = 0; i < count; i++) {
            q.putWriteBuffer(w.buffer(), false, events);
        }
        return events;
    }

    private void lists() {
        step(() -> {
            CLEventList events = writes(n());
            events.waitForEvents();
            return events.getEvent(events.size() - 1).isComplete();
        });
        step(() -> {
            CLEventList events = writes(2);
            events.waitForEvent(1);
            events.waitForEvents(0, 2);
            return events.iterator().next().equals(events.getEvent(0));
        });
        step(() -> writes(1).getEvent(5));
        step(() -> {
            CLEventList events = writes(2);
            CLEvent first = events.getEvent(0);
            q.finish();
            events.release();
            Object emptied = all(events.size(), events.isReleased(), first.isReleased());
            q.putMarker(events);
            return emptied;
        });
    }

    private void events() {
        step(() -> {
            CLEvent event = writes(1).getEvent(0);
            q.finish();
            return event.getProfilingInfo(ProfilingCommand.END)
                    >= event.getProfilingInfo(w.oneOf(ProfilingCommand.values()));
        });
        step(() -> w.made(CLUserEvent.create(w.context)).setStatus(ExecutionStatus.COMPLETE));
        step(() -> w.made(CLUserEvent.create(w.context)).setStatus(ExecutionStatus.ERROR));
        step(() -> w.made(CLUserEvent.create(w.context)).setComplete().setComplete());
        step(() -> {
            CLUserEvent gate = CLUserEvent.create(w.context);
            CLEventList events = w.events();
            q.putReadBuffer(w.buffer(), false, w.temporary(new CLEventList(gate)), events);
            CompletableFuture<Object> heard = new CompletableFuture<>();
            events.getEvent(0)
                    .registerCallback((event, status) -> heard.complete(all(event.equals(events.getEvent(0)), status)));
            Object before = all(gate.getStatus(), events.getEvent(0).isComplete(), heard.isDone());
            gate.setComplete();
            return all(before, heard.get(10, TimeUnit.SECONDS));
        });
    }
}
