package org.ferrocl.bench.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * The process of one contender. It stands in for JMH's fork, and stays for many trials, so that contenders can take
 * turns without paying for a JVM and a context each time.
 *
 * <p>It says {@code @ ready}. Then it answers each line {@code WORK SIZE THREADS WARM-UP ITERATIONS MILLIS} with
 * {@code @ BYTES NANOS...}, both for one operation, or with {@code @ unsupported}. On any failure it exits.
 */
public final class Worker {
    private static final int WORTH_A_COLLECTION = 16 << 20;

    private Worker() {}

    public static void main(String[] args) throws IOException, ReflectiveOperationException, RunnerException {
        Task probe = Work.WRITE.on(Trial.binding(0), 64);
        if (Trial.DRIVER_IS_IDLE && probe.check().getAsBoolean()) {
            throw new IllegalStateException("The idle driver moved data: this OpenCL loader ignores OPENCL_LAYERS");
        }
        probe.release().run();
        System.out.println("@ ready");
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            String[] words = line.split(" ", -1);
            int[] numbers =
                    Arrays.stream(words).skip(1).mapToInt(Integer::parseInt).toArray();
            String answer = trial(Work.valueOf(words[0]), numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]);
            if (numbers[0] >= WORTH_A_COLLECTION) {
                System.gc();
            }
            System.out.println("@ " + answer);
        }
    }

    private static String trial(Work work, int size, int threads, int warmUp, int iterations, int millis)
            throws RunnerException {
        Options options = new OptionsBuilder()
                .include(work.needsFreshMemory() ? "fresh$" : "repeated$")
                .param("work", work.name())
                .param("size", Integer.toString(size))
                .operationsPerInvocation(work.operations(size))
                .threads(threads)
                .syncIterations(threads > 1)
                .forks(0)
                .warmupIterations(1)
                .warmupTime(TimeValue.milliseconds(warmUp))
                .measurementIterations(iterations)
                .measurementTime(TimeValue.milliseconds(millis))
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        try {
            StringBuilder nanos = new StringBuilder();
            double bytes = Double.MAX_VALUE;
            for (IterationResult result :
                    new Runner(options).runSingle().getAggregatedResult().getIterationResults()) {
                nanos.append(' ').append(result.getPrimaryResult().getScore());
                bytes = Math.min(bytes, allocation(result));
            }
            return bytes + nanos.toString();
        } catch (RunnerException e) {
            Throwable[] causes =
                    e.getCause() == null ? new Throwable[0] : e.getCause().getSuppressed();
            if (Arrays.stream(causes).anyMatch(UnsupportedOperationException.class::isInstance)) {
                return "unsupported";
            }
            throw e;
        }
    }

    private static double allocation(IterationResult result) {
        var perOperation = result.getSecondaryResults().get("gc.alloc.rate.norm");
        return perOperation == null ? 0 : perOperation.getScore();
    }
}
