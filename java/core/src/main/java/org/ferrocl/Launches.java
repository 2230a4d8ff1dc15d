package org.ferrocl;

/** The commands that run a kernel. */
public final class Launches {
    private static final String FUNCTION = "clEnqueueNDRangeKernel";

    private Launches() {}

    /** Runs one work-item. */
    public static Event task(Queue queue, Kernel kernel, Event[] waits, boolean wantEvent) {
        return launch(queue, kernel, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, waits, wantEvent);
    }

    /** Runs one to three dimensions, ignoring the others' values. With a local size of 0 in any, the driver chooses. */
    public static Event range(
            Queue queue,
            Kernel kernel,
            int dimensions,
            long offsetX,
            long offsetY,
            long offsetZ,
            long globalX,
            long globalY,
            long globalZ,
            long localX,
            long localY,
            long localZ,
            Event[] waits,
            boolean wantEvent) {
        if (dimensions < 1 || dimensions > 3) {
            throw queue.refusal(
                    Status.INVALID_WORK_DIMENSION, FUNCTION, dimensions + " dimensions for " + kernel + ", not 1 to 3");
        }
        // A driver would read it as an enormous size, and run the kernel far past its buffers.
        boolean badGlobal = isNegative(dimensions, globalX, globalY, globalZ);
        if (badGlobal || isNegative(dimensions, localX, localY, localZ)) {
            long[] global = {globalX, globalY, globalZ};
            long[] local = {localX, localY, localZ};
            int status = badGlobal ? Status.INVALID_GLOBAL_WORK_SIZE : Status.INVALID_WORK_GROUP_SIZE;
            throw queue.refusal(
                    status, FUNCTION, Explain.launch(kernel, queue.device(), dimensions, global, local, status));
        }
        return launch(
                queue,
                kernel,
                dimensions,
                offsetX,
                dimensions > 1 ? offsetY : 0,
                dimensions > 2 ? offsetZ : 0,
                globalX,
                globalY,
                globalZ,
                localX,
                dimensions > 1 ? localY : 1,
                dimensions > 2 ? localZ : 1,
                waits,
                wantEvent);
    }

    private static boolean isNegative(int dimensions, long x, long y, long z) {
        return x < 0 || (dimensions > 1 && y < 0) || (dimensions > 2 && z < 0);
    }

    /** No dimensions make a task. */
    private static Event launch(
            Queue queue,
            Kernel kernel,
            int dimensions,
            long offsetX,
            long offsetY,
            long offsetZ,
            long globalX,
            long globalY,
            long globalZ,
            long localX,
            long localY,
            long localZ,
            Event[] waits,
            boolean wantEvent) {
        Entered after = queue.begin(null, null, waits);
        try {
            long event;
            kernel.lock.lock();
            try {
                ArgumentObjects.Guard arguments = kernel.enterArguments(queue.device());
                try {
                    kernel.checkBackings();
                    // It is not refused, as other code may have set the argument through the raw handle.
                    if (kernel.seemsIncomplete()) {
                        queue.suspect = kernel;
                    }
                    event = Native.launch(
                            queue.id,
                            kernel.id,
                            dimensions,
                            offsetX,
                            offsetY,
                            offsetZ,
                            globalX,
                            globalY,
                            globalZ,
                            localX,
                            localY,
                            localZ,
                            after.ids,
                            queue.asksForEvent(wantEvent));
                } finally {
                    arguments.end();
                }
            } finally {
                kernel.lock.unlock();
            }
            return queue.event(event, wantEvent);
        } catch (DriverException e) {
            long[] global = {globalX, globalY, globalZ};
            long[] local = {localX, localY, localZ};
            String call = Explain.launch(kernel, queue.device(), Math.max(dimensions, 1), global, local, e.status);
            throw queue.commandFailure(e, call, kernel);
        } finally {
            queue.end(null, null, after);
        }
    }
}
