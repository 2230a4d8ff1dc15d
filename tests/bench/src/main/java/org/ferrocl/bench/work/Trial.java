package org.ferrocl.bench.work;

import java.util.ArrayList;
import java.util.List;
import org.ferrocl.bench.binding.Binding;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.ThreadParams;

/** One thread's task on the binding of this process. It fails if the result is wrong. */
@State(Scope.Thread)
public class Trial {
    static final boolean DRIVER_IS_IDLE = "idle".equals(System.getenv("FERROCL_TEST_DRIVER"));

    /** Enough for a buffer to count as reused, and for the driver to have compiled the launch. */
    private static final int PRIMING_RUNS = 3;

    private static final List<Binding> BINDINGS = new ArrayList<>();

    @Param("WRITE")
    public Work work;

    @Param("64")
    public int size;

    Task task;

    /** Each thread has its own, which lasts from one trial to the next. */
    static synchronized Binding binding(int thread) throws ReflectiveOperationException {
        while (BINDINGS.size() <= thread) {
            Binding binding = Binding.open();
            binding.prepare(Launches.SOURCE);
            BINDINGS.add(binding);
        }
        return BINDINGS.get(thread);
    }

    @Setup
    public void setUp(ThreadParams thread) throws ReflectiveOperationException {
        task = work.on(binding(thread.getThreadIndex()), size);
        for (int i = 0; i < PRIMING_RUNS && !work.needsFreshMemory(); i++) {
            task.run().run();
        }
    }

    @TearDown
    public void tearDown() {
        if (!DRIVER_IS_IDLE && !task.check().getAsBoolean()) {
            throw new IllegalStateException(work + " of " + size + " bytes gave a wrong result");
        }
        task.release().run();
    }
}
