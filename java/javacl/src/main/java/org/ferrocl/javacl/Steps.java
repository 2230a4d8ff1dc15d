package org.ferrocl.javacl;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLQueue;
import java.util.Arrays;
import java.util.function.Function;

/** Commands that each wait for the one before, so that they run in order on any queue. */
public final class Steps {
    /** Few drivers run a size slower than this one, and those that compile for each size then compile once. */
    private static final long GROUP = 64;

    private final CLQueue queue;
    private CLEvent[] waits;
    private CLEvent last;

    /** The first command waits for the events, which may be null. */
    public Steps(CLQueue queue, CLEvent... events) {
        this.queue = queue;
        waits = events == null
                ? new CLEvent[0]
                : Arrays.stream(events)
                        .filter(event -> event != null && !event.equals(CLEvent.FIRE_AND_FORGET))
                        .toArray(CLEvent[]::new);
    }

    /** Adds a command, which is given the events to wait for and returns its own. */
    public Steps then(Function<CLEvent[], CLEvent> command) {
        last = command.apply(waits);
        waits = new CLEvent[] {last};
        return this;
    }

    /** Launches at least so many work-items. The kernel must ignore those beyond. */
    public Steps launch(CLKernel kernel, long items, Object... arguments) {
        long group = Math.min(GROUP, largestGroup(kernel));
        return launch(kernel, new long[] {items}, new long[] {group}, arguments);
    }

    /** Launches whole groups that cover a range, and one group for an empty range. */
    public Steps launch(CLKernel kernel, long[] items, long[] group, Object... arguments) {
        long[] global = new long[items.length];
        Arrays.setAll(global, i -> Math.max(1, (items[i] + group[i] - 1) / group[i]) * group[i]);
        synchronized (kernel) {
            kernel.setArgs(arguments);
            return then(events -> kernel.enqueueNDRange(queue, null, global, group, events));
        }
    }

    public long largestGroup(CLKernel kernel) {
        return kernel.getWorkGroupSize().get(queue.getDevice());
    }

    /** A buffer to read in place of an input, which is a copy if the output would overwrite it. */
    public <T> CLBuffer<T> apart(CLBuffer<T> input, CLBuffer<?> output) {
        if (!input.equals(output)) {
            return input;
        }
        CLBuffer<T> copy = input.emptyClone(CLMem.Usage.InputOutput);
        then(events -> input.copyBytesTo(queue, copy, 0, 0, input.getByteCount(), events));
        return copy;
    }

    /** The event of the last command. */
    public CLEvent event() {
        return last;
    }
}
