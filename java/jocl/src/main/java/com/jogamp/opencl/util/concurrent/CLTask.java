package com.jogamp.opencl.util.concurrent;

/** Work for one of a pool's queues. */
public interface CLTask<C extends CLQueueContext, R> {
    /** Runs on the thread that belongs to the queue of {@code context}. */
    R execute(C context);
}
