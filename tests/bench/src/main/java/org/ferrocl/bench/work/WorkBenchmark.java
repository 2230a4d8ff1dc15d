package org.ferrocl.bench.work;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.ferrocl.bench.binding.Binding;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.ThreadParams;

/** Times any work on the binding of this process, and fails if the result is wrong. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class WorkBenchmark {
    static final boolean DRIVER_IS_IDLE = "idle".equals(System.getenv("FERROCL_TEST_DRIVER"));

    /** Enough for a buffer to count as reused, and for the driver to have compiled the launch. */
    private static final int PRIMING_RUNS = 3;

    private static final List<Binding> BINDINGS = new ArrayList<>();

    @Param("WRITE")
    public Work work;

    @Param("64")
    public int size;

    private Task task;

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

    @Benchmark
    public void repeated() {
        task.run().run();
    }

    @Benchmark
    public void fresh(FreshMemory memory) {
        task.run().run();
    }

    /** Apart, since a set-up for each invocation makes JMH read the clock for each. */
    @State(Scope.Thread)
    public static class FreshMemory {
        @Setup(Level.Invocation)
        public void setUp(WorkBenchmark benchmark) {
            benchmark.task.before().run();
        }
    }
}
