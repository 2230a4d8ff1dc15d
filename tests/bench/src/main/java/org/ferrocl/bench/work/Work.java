package org.ferrocl.bench.work;

import java.util.EnumSet;
import java.util.List;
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
    SCATTERED_WRITE("Queued write, each from another buffer", 1),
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
    SET_ARGUMENT("Set an argument", 0),
    FLUSH("Flush an empty queue", 0),
    FINISH("Finish an empty queue", 0),
    RETAIN_BUFFER("Retain + release a buffer", 0),
    RETAIN_EVENT("Retain + release an event", 0),
    EVENT_STATUS("Event query", 0),
    AWAIT_ENDED("Wait for an event that has ended", 0),
    LISTEN_ENDED("Callback of an event that has ended", 0),
    USER_EVENT("Create + complete + release a user event", 0),
    CREATE_COPY("Create + release a buffer with data", 0),
    CREATE_SUB_BUFFER("Create + release a sub-buffer", 0),
    CREATE_QUEUE("Create + release a queue", 0),
    CREATE_PROGRAM("Create + release a program", 0),
    START("From `main` to the first queue", 0);

    /** The work that needs a binding's {@link Binding#natives}. */
    public static final List<Work> NATIVES = List.copyOf(EnumSet.range(SET_ARGUMENT, CREATE_PROGRAM));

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
            case QUEUED_WRITE, SCATTERED_WRITE, LAUNCH, ARGUMENTS, QUEUED_CALLBACK -> QUEUED;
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
            case SCATTERED_WRITE -> Calls.scatteredWrites(binding, size, QUEUED);
            case LAUNCH, ARGUMENTS, LAUNCH_AND_WAIT ->
                Launches.batch(binding, size, operations(size), this == ARGUMENTS);
            case MAP -> Calls.map(binding, size);
            case EVENT -> Calls.event(binding, size);
            case CALLBACK, QUEUED_CALLBACK -> Calls.callbacks(binding, size, operations(size));
            case CREATE_BUFFER -> Calls.creation(() -> binding.createAndReleaseBuffer(size));
            case CREATE_KERNEL -> Calls.creation(binding::createAndReleaseKernel);
            case QUERY -> Calls.query(binding);
            case ELEMENT -> Calls.elements(binding, size);
            case SET_ARGUMENT -> Calls.direct(binding, size, it -> it::setArgument);
            case FLUSH -> Calls.direct(binding, size, it -> it::flush);
            case FINISH -> Calls.direct(binding, size, it -> binding::finish);
            case RETAIN_BUFFER -> Calls.direct(binding, size, it -> it::retainAndReleaseBuffer);
            case RETAIN_EVENT -> Calls.direct(binding, size, it -> it::retainAndReleaseEvent);
            case EVENT_STATUS -> Calls.eventStatus(binding, size);
            case AWAIT_ENDED -> Calls.direct(binding, size, it -> it::awaitEvent);
            case LISTEN_ENDED -> Calls.lateCallback(binding, size);
            case USER_EVENT -> Calls.direct(binding, size, it -> it::userEvent);
            case CREATE_COPY -> Calls.direct(binding, size, it -> it::createAndReleaseCopy);
            case CREATE_SUB_BUFFER -> Calls.direct(binding, size, it -> it::createAndReleaseSubBuffer);
            case CREATE_QUEUE -> Calls.direct(binding, size, it -> it::createAndReleaseQueue);
            case CREATE_PROGRAM -> Calls.direct(binding, size, it -> () -> it.createAndReleaseProgram(Launches.SOURCE));
            case START -> throw new IllegalArgumentException("start-up is timed in a process of its own");
        };
    }
}
