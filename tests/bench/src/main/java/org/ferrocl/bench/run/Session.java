package org.ferrocl.bench.run;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ferrocl.bench.report.Measurement;
import org.ferrocl.bench.work.Work;

/** The contenders' processes on one driver. They take turns at each case, so that all meet the same machine. */
final class Session implements AutoCloseable {
    private static final int ITERATIONS = 3;
    private static final int MILLIS = 15;

    /** The warm-up of a case's first round, in which its code is compiled. It is longer if there is time. */
    private static final int FIRST_WARM_UP = 100;

    private final Driver driver;
    private final Map<Contender, Child> workers = new EnumMap<>(Contender.class);
    private final Set<Contender> absent = EnumSet.noneOf(Contender.class);
    private final Set<Contender> failed = EnumSet.noneOf(Contender.class);

    Session(Driver driver) {
        this.driver = driver;
    }

    /** Starts those that are not running, all at once. One that cannot start here is left out from then on. */
    void start(List<Contender> contenders) throws InterruptedException {
        List<Contender> due = contenders.stream()
                .filter(it -> !workers.containsKey(it) && !absent.contains(it))
                .toList();
        for (Contender contender : due) {
            try {
                workers.put(contender, new Child(contender, driver, false));
            } catch (IOException e) {
                leaveOut(contender, e);
            }
        }
        for (Contender contender : due) {
            try {
                if (workers.containsKey(contender)) {
                    workers.get(contender).answer();
                }
            } catch (IOException e) {
                leaveOut(contender, e);
            }
        }
    }

    /**
     * Runs one round, and more while they fit into the time. The contenders have been started. Returns their trials, as
     * {@link Measurement#of} takes them.
     */
    Map<Contender, List<double[]>> measure(Case measured, List<Contender> contenders, double seconds)
            throws InterruptedException {
        List<Contender> running = new ArrayList<>(contenders);
        running.removeAll(absent);
        Map<Contender, List<double[]>> trials = new EnumMap<>(Contender.class);
        long start = System.nanoTime();
        long end = start + (long) (seconds * 1e9);
        int warmUp = (int) Math.max(FIRST_WARM_UP, 1000 * seconds / 4 / contenders.size());
        for (long last = 0; !running.isEmpty() && (last == 0 || start + last / 2 < end); warmUp = MILLIS) {
            for (Contender contender : List.copyOf(running)) {
                double[] trial = trial(contender, measured, warmUp);
                if (trial.length == 0) {
                    running.remove(contender);
                    trials.remove(contender);
                } else {
                    trials.computeIfAbsent(contender, it -> new ArrayList<>()).add(trial);
                }
            }
            Collections.reverse(running);
            last = System.nanoTime() - start;
            start += last;
        }
        return trials;
    }

    /** Returns the bytes allocated and then the times, or nothing if the contender cannot do the work. */
    private double[] trial(Contender contender, Case measured, int warmUp) throws InterruptedException {
        try {
            String answer = measured.work() == Work.START
                    ? timeStart(contender)
                    : workers.get(contender)
                            .ask("%s %s %s %s %s %s"
                                    .formatted(
                                            measured.work(),
                                            measured.size(),
                                            measured.threads(),
                                            warmUp,
                                            ITERATIONS,
                                            MILLIS));
            return answer.equals("unsupported")
                    ? new double[0]
                    : Arrays.stream(answer.split(" ", -1))
                            .mapToDouble(Double::parseDouble)
                            .toArray();
        } catch (IOException e) {
            fail(contender, "failed at \"" + measured.title() + "\"", e);
            return new double[0];
        }
    }

    private String timeStart(Contender contender) throws IOException, InterruptedException {
        try (Child child = new Child(contender, driver, true)) {
            return child.answer();
        }
    }

    private void leaveOut(Contender contender, IOException cause) {
        absent.add(contender);
        fail(contender, "cannot start, and is left out", cause);
    }

    private void fail(Contender contender, String what, IOException cause) {
        System.err.println(contender.title + " " + what + ": " + cause.getMessage());
        failed.add(contender);
        if (workers.containsKey(contender)) {
            workers.remove(contender).close();
        }
    }

    boolean didOursFail() {
        return failed.stream().anyMatch(Contender::isOurs);
    }

    @Override
    public void close() {
        workers.values().forEach(Child::close);
    }
}
