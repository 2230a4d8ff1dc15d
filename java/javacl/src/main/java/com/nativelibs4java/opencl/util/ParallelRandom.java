package com.nativelibs4java.opencl.util;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLBuildException;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLQueue;
import com.nativelibs4java.opencl.JavaCL;
import java.io.IOException;
import java.util.Random;
import org.bridj.Pointer;
import org.ferrocl.javacl.Kernels;
import org.ferrocl.javacl.Steps;

/**
 * Random numbers in batches, from xorshift128 generators that run side by side on a device. A seed and a batch size give
 * the same numbers on every machine. They are not fit for cryptography.
 */
public class ParallelRandom {
    private static final int DEFAULT_SIZE = 32 * 1024;
    private static final int STATE_INTS = 4;

    protected final CLQueue queue;
    protected final CLContext context;
    protected final int parallelSize;
    protected final int[] globalWorkSizes;

    /** How much of its batch {@link #nextInt()} has handed out. */
    protected int consumedInts;

    protected CLBuffer<Integer> seeds;
    protected CLBuffer<Integer> output;

    private final CLKernel kernel;
    private Pointer<Integer> batch;
    private boolean preload;

    /** The launch of a preloaded batch that is yet to be taken, or null. */
    private CLEvent ahead;

    /** Turns this generator's ints into the other types, as the JDK does its own. */
    @SuppressWarnings("serial")
    private final Random shapes = new Random(0) {
        @Override
        protected int next(int bits) {
            return ParallelRandom.this.nextInt() >>> (Integer.SIZE - bits);
        }
    };

    public ParallelRandom() throws IOException {
        this(JavaCL.createBestContext().createDefaultQueue(), DEFAULT_SIZE, System.nanoTime());
    }

    /** Makes as many generators as a batch has numbers. */
    public ParallelRandom(CLQueue queue, int parallelSize, long seed) throws IOException {
        if (parallelSize <= 0) {
            throw new IllegalArgumentException("A batch needs at least one number, not " + parallelSize);
        }
        this.queue = queue;
        this.parallelSize = parallelSize;
        context = queue.getContext();
        globalWorkSizes = new int[] {parallelSize};
        consumedInts = parallelSize;
        kernel = context.createProgram(Kernels.source("random.cl")).createKernel("advance");
        output = context.createBuffer(CLMem.Usage.InputOutput, Integer.class, parallelSize);

        long ints = (long) STATE_INTS * parallelSize;
        Pointer<Integer> states = Pointer.allocateInts(ints).order(context.getByteOrder());
        Random source = new Random(seed);
        for (long i = 0; i < ints; i++) {
            states.setIntAtIndex(i, source.nextInt());
        }
        seeds = context.createBuffer(CLMem.Usage.InputOutput, states, true);
        states.release();
    }

    /** The generators' states, of four ints each. */
    public CLBuffer<Integer> getSeeds() {
        return seeds;
    }

    public CLQueue getQueue() {
        return queue;
    }

    public int getParallelSize() {
        return parallelSize;
    }

    public synchronized boolean isPreload() {
        return preload;
    }

    /** Has the device make each batch while the program uses the one before. The numbers stay the same. */
    public synchronized void setPreload(boolean preload) throws CLBuildException {
        this.preload = preload;
        runAhead();
    }

    private void runAhead() {
        if (preload && ahead == null) {
            ahead = launch();
            queue.flush();
        }
    }

    /** Has the next batch made on the device, and returns the event of that. */
    public synchronized CLEvent doNext() {
        CLEvent event = ahead != null ? ahead : launch();
        ahead = null;
        return event;
    }

    private CLEvent launch() {
        CLEvent event = new Steps(queue)
                .launch(kernel, parallelSize, seeds, output, parallelSize)
                .event();
        // The next launch must follow this one, and the program may have released the event by then.
        if (queue.isOutOfOrder()) {
            queue.enqueueWaitForEvents(event);
        }
        return event;
    }

    /** Copies the next batch, or as much of it as there is room for. */
    public synchronized void next(Pointer<Integer> numbers) {
        long room = numbers.getValidElements();
        output.read(queue, 0, room < 0 ? parallelSize : Math.min(room, parallelSize), numbers, true, doNext());
        runAhead();
    }

    /** The next batch, in new memory. */
    public synchronized Pointer<Integer> next() {
        Pointer<Integer> numbers = Pointer.allocateInts(parallelSize).order(context.getByteOrder());
        next(numbers);
        return numbers;
    }

    public synchronized int nextInt() {
        if (batch == null) {
            batch = next();
            consumedInts = 0;
        } else if (consumedInts >= parallelSize) {
            next(batch);
            consumedInts = 0;
        }
        return batch.getIntAtIndex(consumedInts++);
    }

    /** From 0 up to, but not including, the bound. */
    public int nextInt(int bound) {
        return shapes.nextInt(bound);
    }

    public long nextLong() {
        return shapes.nextLong();
    }

    /** From 0 up to, but not including, 1. */
    public float nextFloat() {
        return shapes.nextFloat();
    }

    /** From 0 up to, but not including, 1. */
    public double nextDouble() {
        return shapes.nextDouble();
    }
}
