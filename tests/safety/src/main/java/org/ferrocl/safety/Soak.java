package org.ferrocl.safety;

import com.jogamp.opencl.CLDevice;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToLongFunction;

/**
 * Drives random valid and invalid calls, releases and collections from several threads against a model of each buffer's
 * contents, and fails on a wrong byte, a wrong or missing exception, or growth.
 *
 * <p>Usage: {@code Soak [calls [threads [seed]]]}. The seed fixes each thread's dice, but not how the threads interleave.
 */
public final class Soak {
    private static final int ROUNDS = 10;

    /** The driver, the JIT compiler and malloc take this long to reach their full size. */
    private static final long WARM_CALLS = 600_000;

    private static final int MOST_CALLS_PER_CONTEXT = 50_000;
    private static final long SPARE_THREADS = 8;
    private static final long SPARE_KIB = 32 << 10;
    private static final Duration SETTLING = Duration.ofSeconds(30);

    private Soak() {}

    public static void main(String[] args) throws Exception {
        long calls = args.length > 0 ? Long.parseLong(args[0]) : 10_000_000;
        int threads = args.length > 1 ? Integer.parseInt(args[1]) : 4;
        long seed = args.length > 2 ? Long.parseLong(args[2]) : 1;
        World world = new World((int) Math.min(calls / ROUNDS + 1, MOST_CALLS_PER_CONTEXT));
        SplittableRandom random = new SplittableRandom(seed);
        CLDevice device = world.anyLane(new Dice(random)).device;
        System.out.println(calls + " calls, " + threads + " threads, seed " + seed + ", on " + device.getName() + " ("
                + device.getPlatform().getVersion().fullversion + ")");
        if (!Footprint.trimNativeHeap()) {
            System.out.println(
                    "Resident memory counts malloc's free pages: trimming needs HotSpot with jdk.jfr, on glibc.");
        }
        System.out.println("round  " + Footprint.HEADING);

        Footprint start = Footprint.of(world);
        List<Footprint> footprints = new ArrayList<>();
        for (int round = 1; round <= ROUNDS; round++) {
            act(world, random, threads, (calls - 1) / ROUNDS / threads + 1);
            footprints.add(settle(world, start));
            System.out.printf("%5d  %s%n", round, footprints.get(round - 1));
        }

        System.out.println(world);
        long coldRounds = (WARM_CALLS * ROUNDS - 1) / calls;
        boolean showsGrowth = coldRounds <= ROUNDS / 2;
        if (showsGrowth) {
            world.failures.during(() -> requireFlat(footprints.subList((int) coldRounds, ROUNDS)));
        }
        if (world.failures.any()) {
            System.out.println("FAILED\n" + world.failures);
            System.exit(1);
        }
        System.out.println("0 crashes, 0 wrong bytes, nothing left held; threads and memory "
                + (showsGrowth ? "flat" : "need a longer run"));
    }

    private static void act(World world, SplittableRandom random, int threads, long steps) throws InterruptedException {
        List<Thread> actors = new ArrayList<>();
        for (int i = 0; i < threads; i++) {
            Actor actor = new Actor(world, new Dice(random.split()));
            Thread thread = new Thread(() -> actor.run(steps), "actor " + i);
            thread.setUncaughtExceptionHandler((actorThread, e) -> world.failures.add(e));
            thread.start();
            actors.add(thread);
        }
        for (Thread thread : actors) {
            thread.join();
        }
    }

    private static Footprint settle(World world, Footprint start) throws IOException, InterruptedException {
        world.failures.during(world::empty);
        long deadline = System.nanoTime() + SETTLING.toNanos() / (world.failures.any() ? 30 : 1);
        while (true) {
            System.gc();
            Thread.sleep(20);
            Footprint now = Footprint.of(world);
            if (now.holdsAsMuchAs(start)) {
                return now;
            } else if (System.nanoTime() - deadline > 0) {
                world.failures.add(new AssertionError("more is held than at the start: " + start));
                return now;
            }
        }
    }

    /** Memory swings, so the lowest of the last rounds stands against the highest of the first. */
    private static void requireFlat(List<Footprint> rounds) {
        List<Footprint> first = rounds.subList(0, 2);
        List<Footprint> last = rounds.subList(rounds.size() - 2, rounds.size());
        long threads = growth(first, last, Footprint::threads);
        long kib = growth(first, last, Footprint::residentKib);
        if (threads > SPARE_THREADS || kib > SPARE_KIB) {
            throw new AssertionError("the process grew by " + threads + " threads and " + kib + " KiB");
        }
    }

    private static long growth(List<Footprint> first, List<Footprint> last, ToLongFunction<Footprint> measure) {
        return last.stream().mapToLong(measure).min().orElseThrow()
                - first.stream().mapToLong(measure).max().orElseThrow();
    }
}
