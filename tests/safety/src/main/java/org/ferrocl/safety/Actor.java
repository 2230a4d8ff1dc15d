package org.ferrocl.safety;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLException;
import com.jogamp.opencl.CLMemory.Mem;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** One thread's random calls, on objects that the other threads use and release meanwhile. */
final class Actor {
    private static final int MOST_UNCHECKED_READS = 16;

    private record Read(CLEventList done, Modelled.Expectation expectation) {}

    private final World world;
    private final Dice dice;
    private final Deque<Read> unchecked = new ArrayDeque<>();

    // What the current step uses, and whether any of it was gone before the step used it.
    private final List<Fate> used = new ArrayList<>();
    private boolean mustBeRefused;

    Actor(World world, Dice dice) {
        this.world = world;
        this.dice = dice;
    }

    /** Each step makes at least one call. */
    void run(long steps) {
        for (long step = 0; step < steps; step++) {
            world.failures.during(this::step);
            checkReads(MOST_UNCHECKED_READS);
        }
        checkReads(0);
    }

    private void step() {
        if (dice.oneIn(world.laneLife)) {
            world.replaceLane(dice);
        }
        Lane lane = world.anyLane(dice);
        int slot = dice.below(Lane.SLOTS);
        Modelled model = lane.slots.get(slot);
        if (model == null || dice.oneIn(model.fate.isDoomed() ? 3 : 100)) {
            attempt(() -> lane.fill(slot, create(lane)), lane.fate);
        } else if (!model.fate.isDoomed() && dice.oneIn(100)) {
            model.release();
        } else if (dice.oneIn(8)) {
            InvalidCalls.makeOne(dice, lane, model);
            world.invalidCalls.incrementAndGet();
        } else {
            model.lock.lock();
            try {
                attempt(new ValidCalls(this, dice, lane, model)::makeOne, lane.queueFate, model.fate);
            } finally {
                model.lock.unlock();
            }
        }
    }

    private Modelled create(Lane lane) {
        ByteBuffer host = dice.direct(dice.bufferSize());
        byte[] bytes = new byte[host.capacity()];
        host.get(0, bytes);
        Mem config = dice.oneIn(4) ? Mem.USE_BUFFER : Mem.COPY_BUFFER;
        CLBuffer<ByteBuffer> buffer = lane.context.createBuffer(host, config);
        if (config == Mem.USE_BUFFER) {
            buffer.use(null);
        }
        return new Modelled(buffer, config, bytes, lane.fate);
    }

    /** The calls must work if all that they use is alive, must be refused if any is gone, and may do either in a race. */
    private void attempt(Runnable calls, Fate... fates) {
        used.clear();
        mustBeRefused = false;
        for (Fate fate : fates) {
            uses(fate);
        }
        try {
            calls.run();
        } catch (CLException e) {
            if (used.stream().noneMatch(Fate::isDoomed) || !e.getMessage().contains("released")) {
                throw e;
            }
            (mustBeRefused ? world.staleCalls : world.lostRaces).incrementAndGet();
            return;
        }
        if (mustBeRefused) {
            throw new AssertionError("a call on a released object was accepted");
        }
    }

    void uses(Fate fate) {
        used.add(fate);
        mustBeRefused |= fate.isGone();
    }

    void checkLater(CLEventList done, Modelled.Expectation expectation) {
        unchecked.add(new Read(done, expectation));
    }

    private void checkReads(int leaving) {
        while (unchecked.size() > leaving) {
            world.failures.during(() -> check(unchecked.remove()));
        }
    }

    private void check(Read read) {
        read.done().waitForEvents();
        read.expectation().check();
        world.checkedBytes.addAndGet(read.expectation().expected().capacity());
        disposeOf(read.done());
    }

    /** Perhaps listens to the list's event, and then releases it or leaves it to the collector. */
    void disposeOf(CLEventList list) {
        if (dice.oneIn(4)) {
            world.awaitedListeners.incrementAndGet();
            list.getEvent(0).registerCallback((event, status) -> {
                if (event.isComplete()) {
                    world.awaitedListeners.decrementAndGet();
                }
            });
        }
        if (dice.oneIn(2)) {
            list.release();
        }
    }
}
