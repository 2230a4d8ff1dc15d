package org.ferrocl.safety;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the threads of a soak share. Its first lane lives throughout, so that a leak inside a context shows too. */
final class World {
    private static final int LANES = 3;

    final Failures failures = new Failures();
    final AtomicLong invalidCalls = new AtomicLong();
    final AtomicLong staleCalls = new AtomicLong();
    final AtomicLong lostRaces = new AtomicLong();
    final AtomicLong checkedBytes = new AtomicLong();
    final AtomicLong awaitedListeners = new AtomicLong();

    /** The mean number of steps between two releases of a context. */
    final int laneLife;

    private final AtomicLong contexts = new AtomicLong(LANES);
    private final AtomicReferenceArray<Lane> lanes =
            new AtomicReferenceArray<>(Stream.generate(Lane::new).limit(LANES).toArray(Lane[]::new));

    World(int laneLife) {
        this.laneLife = laneLife;
    }

    Lane anyLane(Dice dice) {
        return lanes.get(dice.below(LANES));
    }

    /** Releases a context under the other threads, and at times its queue first. */
    void replaceLane(Dice dice) {
        Lane old = lanes.getAndSet(dice.upTo(LANES - 1), new Lane());
        contexts.incrementAndGet();
        if (dice.oneIn(2)) {
            old.queueFate.release(old.queue);
        }
        old.release();
    }

    /** Call while no thread acts. */
    void empty() {
        for (int i = 0; i < LANES; i++) {
            lanes.get(i).empty();
        }
    }

    /** How many objects are live beyond each lane's queue, program and kernel. */
    int strayObjects() {
        return IntStream.range(0, LANES)
                .map(i -> lanes.get(i).context.getLiveObjects().count() - 3)
                .sum();
    }

    @Override
    public String toString() {
        return "%d contexts, %d invalid calls, %d calls on released objects, %d calls that lost a race with a release, %d MiB of asynchronous reads checked"
                .formatted(
                        contexts.get(),
                        invalidCalls.get(),
                        staleCalls.get(),
                        lostRaces.get(),
                        checkedBytes.get() >> 20);
    }
}
