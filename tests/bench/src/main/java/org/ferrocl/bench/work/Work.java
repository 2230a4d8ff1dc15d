package org.ferrocl.bench.work;

import org.ferrocl.bench.binding.Binding;

/** Everything that is measured. floor.c knows the names too. */
public enum Work {
    WRITE("Write", 1),
    READ("Read", 1),
    ROUND_TRIP("Write + read", 2),
    ODD("Write + read, odd size and address", 2),
    RECTANGLE("Write + read a rectangle", 2),
    IMAGE("Write + read an image", 2),
    ARRAY("Write + read an `int[]`", 2),
    ONCE("New buffer: write + read, release", 2),
    TWICE("New buffer: write + read twice, release", 4),
    JOB("Upload, kernel, download", 2),
    QUEUED_WRITE("Queued write", 1),
    LAUNCH("Queued launch", 0),
    ARGUMENTS("Six arguments + queued launch", 0),
    LAUNCH_AND_WAIT("Launch + finish", 0),
    MAP("Map + unmap", 0),
    EVENT("Write + wait for its event", 0),
    CALLBACK("Event with a callback, one at a time", 0),
    QUEUED_CALLBACK("Event with a callback, queued", 0),
    CREATE_BUFFER("Create + release a buffer", 0),
    CREATE_KERNEL("Create + release a kernel", 0),
    QUERY("Device query", 0),
    ELEMENT("Read one element of host memory", 0),
    START("From `main` to the first queue", 0);

    private static final int QUEUED = 256;

    public final String title;

    /** How many times one operation moves its size. */
    public final int passes;

    Work(String title, int passes) {
        this.title = title;
        this.passes = passes;
    }

    /** How many operations one run of the task does. */
    public int operations(int size) {
        return switch (this) {
            case QUEUED_WRITE, LAUNCH, ARGUMENTS, QUEUED_CALLBACK -> QUEUED;
            case ELEMENT -> size / 4;
            default -> 1;
        };
    }

    public boolean needsFreshMemory() {
        return this == ONCE || this == TWICE;
    }

    public Task on(Binding binding, int size) {
        return switch (this) {
            case WRITE -> Transfers.write(binding, size);
            case READ -> Transfers.read(binding, size);
            case ROUND_TRIP -> Transfers.roundTrip(binding, size);
            case ODD -> Transfers.odd(binding, size);
            case RECTANGLE -> Transfers.rectangle(binding, size);
            case IMAGE -> Transfers.image(binding, size);
            case ARRAY -> Transfers.array(binding, size);
            case ONCE, TWICE -> Transfers.shortLived(binding, size, passes / 2);
            case JOB -> Launches.job(binding, size);
            case QUEUED_WRITE -> Calls.queuedWrites(binding, size, QUEUED);
            case LAUNCH, ARGUMENTS, LAUNCH_AND_WAIT ->
                Launches.batch(binding, size, operations(size), this == ARGUMENTS);
            case MAP -> Calls.map(binding, size);
            case EVENT -> Calls.event(binding, size);
            case CALLBACK, QUEUED_CALLBACK -> Calls.callbacks(binding, size, operations(size));
            case CREATE_BUFFER -> Calls.creation(() -> binding.createAndReleaseBuffer(size));
            case CREATE_KERNEL -> Calls.creation(binding::createAndReleaseKernel);
            case QUERY -> Calls.query(binding);
            case ELEMENT -> Calls.elements(binding, size);
            case START -> throw new IllegalArgumentException("start-up is timed in a process of its own");
        };
    }
}
