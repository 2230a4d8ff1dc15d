package org.ferrocl.bench.work;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Times any work. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class WorkBenchmark {
    @Benchmark
    public void repeated(Trial trial) {
        trial.task.run().run();
    }

    @Benchmark
    public void fresh(FreshTrial trial) {
        trial.task.run().run();
    }

    /** Apart, since a set-up for each invocation makes JMH read the clock for each. */
    @State(Scope.Thread)
    public static class FreshTrial extends Trial {
        @Setup(Level.Invocation)
        public void refresh() {
            task.before().run();
        }
    }
}
