package com.jogamp.opencl.util.concurrent;

import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLResource;
import com.jogamp.opencl.util.CLMultiContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** Spreads tasks over several queues, each served by a daemon thread of its own. */
public class CLCommandQueuePool<C extends CLQueueContext> implements CLResource {
    private final List<CLCommandQueue> queues;
    private final List<C> contexts = new CopyOnWriteArrayList<>();
    private final ExecutorService executor;
    private final AtomicBoolean released = new AtomicBoolean();
    private volatile FinishAction finishAction = FinishAction.DO_NOTHING;

    private CLCommandQueuePool(CLQueueContextFactory<C> factory, Collection<CLCommandQueue> queues) {
        if (queues.isEmpty()) {
            throw new IllegalArgumentException("A pool needs at least one queue");
        }
        this.queues = new ArrayList<>(queues);
        for (CLCommandQueue queue : queues) {
            contexts.add(factory.setup(queue, null));
        }
        // Futures catch whatever tasks throw, so no worker is ever replaced.
        AtomicInteger next = new AtomicInteger();
        executor = Executors.newFixedThreadPool(queues.size(), work -> new Worker(work, next.getAndIncrement()));
    }

    /** A pool with a new queue on each device of {@code mc}. */
    public static <C extends CLQueueContext> CLCommandQueuePool<C> create(
            CLQueueContextFactory<C> factory, CLMultiContext mc, CLCommandQueue.Mode... modes) {
        return create(factory, mc.getDevices(), modes);
    }

    /** A pool with a new queue on each device. */
    public static <C extends CLQueueContext> CLCommandQueuePool<C> create(
            CLQueueContextFactory<C> factory, Collection<CLDevice> devices, CLCommandQueue.Mode... modes) {
        List<CLCommandQueue> queues = new ArrayList<>();
        try {
            for (CLDevice device : devices) {
                queues.add(device.createCommandQueue(modes));
            }
            return create(factory, queues);
        } catch (RuntimeException e) {
            queues.forEach(CLCommandQueue::release);
            throw e;
        }
    }

    /** A pool that takes over these queues. */
    public static <C extends CLQueueContext> CLCommandQueuePool<C> create(
            CLQueueContextFactory<C> factory, Collection<CLCommandQueue> queues) {
        return new CLCommandQueuePool<>(factory, queues);
    }

    /** Runs {@code task} on the next free queue. */
    public <R> Future<R> submit(CLTask<? super C, R> task) {
        return executor.submit(callable(task));
    }

    public <R> List<Future<R>> submitAll(Collection<? extends CLTask<? super C, R>> tasks) {
        List<Future<R>> futures = new ArrayList<>();
        for (CLTask<? super C, R> task : tasks) {
            futures.add(submit(task));
        }
        return futures;
    }

    /** Runs the tasks and waits for them all. */
    public <R> List<Future<R>> invokeAll(Collection<? extends CLTask<? super C, R>> tasks) throws InterruptedException {
        return executor.invokeAll(callables(tasks));
    }

    /** Runs the tasks and waits for them all, cancelling those that are not done in time. */
    public <R> List<Future<R>> invokeAll(Collection<? extends CLTask<? super C, R>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException {
        return executor.invokeAll(callables(tasks), timeout, unit);
    }

    private <R> List<Callable<R>> callables(Collection<? extends CLTask<? super C, R>> tasks) {
        List<Callable<R>> callables = new ArrayList<>();
        for (CLTask<? super C, R> task : tasks) {
            callables.add(callable(task));
        }
        return callables;
    }

    private <R> Callable<R> callable(CLTask<? super C, R> task) {
        FinishAction action = finishAction;
        return () -> {
            C context = contexts.get(((Worker) Thread.currentThread()).index);
            R result = task.execute(context);
            if (action == FinishAction.FLUSH) {
                context.queue.flush();
            } else if (action == FinishAction.FINISH) {
                context.queue.finish();
            }
            return result;
        };
    }

    /** Gives each queue a new context from {@code factory}. Call it when no task is running. */
    public CLCommandQueuePool<C> switchContext(CLQueueContextFactory<C> factory) {
        for (int i = 0; i < queues.size(); i++) {
            C old = contexts.get(i);
            old.release();
            contexts.set(i, factory.setup(queues.get(i), old));
        }
        return this;
    }

    public void flushQueues() {
        queues.forEach(CLCommandQueue::flush);
    }

    public void finishQueues() {
        queues.forEach(CLCommandQueue::finish);
    }

    /** Accepts no more tasks, finishes the queues, and releases them with their contexts. */
    @Override
    public void release() {
        if (released.getAndSet(true)) {
            throw new RuntimeException("CLCommandQueuePool already released");
        }
        executor.shutdown();
        for (C context : contexts) {
            if (!context.queue.isReleased()) {
                context.queue.finish().release();
            }
            context.release();
        }
    }

    public List<CLCommandQueue> getQueues() {
        return new ArrayList<>(queues);
    }

    /** The number of queues. */
    public int getSize() {
        return queues.size();
    }

    public FinishAction getFinishAction() {
        return finishAction;
    }

    @Override
    public boolean isReleased() {
        return released.get();
    }

    /** Sets what follows each task that is submitted from now on. */
    public void setFinishAction(FinishAction action) {
        finishAction = action;
    }

    @Override
    public String toString() {
        return "CLCommandQueuePool [queues: " + getSize() + " on finish: " + finishAction + "]";
    }

    /** What is done to a queue after each task. */
    public enum FinishAction {
        DO_NOTHING,
        FLUSH,
        FINISH
    }

    private static final class Worker extends Thread {
        final int index;

        Worker(Runnable work, int index) {
            super(work, "queue-worker-thread-" + index);
            this.index = index;
            setDaemon(true);
        }
    }
}
