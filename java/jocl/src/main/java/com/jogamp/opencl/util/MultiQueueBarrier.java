package com.jogamp.opencl.util;

import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLEventList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Lets a thread wait until a number of queues have arrived. It can be used again after each successful wait. */
public class MultiQueueBarrier {
    private final int count;

    /** Null if any queue may arrive. */
    private final Set<CLCommandQueue> allowed;

    private volatile CountDownLatch latch;

    /** A barrier for {@code queueCount} arrivals of any queues. */
    public MultiQueueBarrier(int queueCount) {
        this(queueCount, null);
    }

    /** A barrier for these queues. */
    public MultiQueueBarrier(CLCommandQueue... allowedQueues) {
        this(allowedQueues.length, new HashSet<>(Arrays.asList(allowedQueues)));
    }

    private MultiQueueBarrier(int count, Set<CLCommandQueue> allowed) {
        if (count <= 0) {
            throw new IllegalArgumentException("A barrier needs at least one queue, not " + count);
        }
        this.count = count;
        this.allowed = allowed;
        latch = new CountDownLatch(count);
    }

    /** Puts a barrier on {@code queue} and counts it as arrived. Its commands may still be running. */
    public MultiQueueBarrier waitFor(CLCommandQueue queue) {
        checkAllowed(queue).putBarrier();
        latch.countDown();
        return this;
    }

    /** Blocks until {@code events} are complete, then counts {@code queue} as arrived. */
    public MultiQueueBarrier waitFor(CLCommandQueue queue, CLEventList events) {
        checkAllowed(queue).putWaitForEvents(events, true);
        latch.countDown();
        return this;
    }

    private CLCommandQueue checkAllowed(CLCommandQueue queue) {
        if (allowed != null && !allowed.contains(queue)) {
            throw new IllegalArgumentException(queue + " is not one of this barrier's queues");
        }
        return queue;
    }

    /** Blocks until all queues have arrived. */
    public MultiQueueBarrier await() throws InterruptedException {
        CountDownLatch round = latch;
        round.await();
        startRoundAfter(round);
        return this;
    }

    /** Blocks until all queues have arrived, or returns false when the time is up. */
    public boolean await(long timeout, TimeUnit unit) throws InterruptedException {
        CountDownLatch round = latch;
        if (!round.await(timeout, unit)) {
            return false;
        }
        startRoundAfter(round);
        return true;
    }

    /** Of several threads that waited for one round, only the first starts the next. */
    @SuppressWarnings("ReferenceEquality")
    private synchronized void startRoundAfter(CountDownLatch round) {
        if (latch == round) {
            latch = new CountDownLatch(count);
        }
    }

    /** Lets waiting threads go, and starts counting anew. */
    public synchronized void resetBarrier() {
        CountDownLatch round = latch;
        latch = new CountDownLatch(count);
        while (round.getCount() > 0) {
            round.countDown();
        }
    }

    /** How many queues have yet to arrive. */
    public long getCount() {
        return latch.getCount();
    }
}
