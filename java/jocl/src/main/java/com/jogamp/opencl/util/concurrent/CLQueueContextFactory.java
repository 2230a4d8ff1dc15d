package com.jogamp.opencl.util.concurrent;

import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLProgram;

/** Prepares each queue of a pool for its tasks. */
public abstract class CLQueueContextFactory<C extends CLQueueContext> {
    public CLQueueContextFactory() {}

    /** The context for {@code queue}. {@code old} is the one that it replaces, or null. */
    public abstract C setup(CLCommandQueue queue, CLQueueContext old);

    /** A factory that builds {@code source} for each queue. */
    public static CLSimpleContextFactory createSimple(String source) {
        return new CLSimpleContextFactory(source);
    }

    /** Builds one source for each queue. */
    public static class CLSimpleContextFactory extends CLQueueContextFactory<CLQueueContext.CLSimpleQueueContext> {
        private final String source;

        public CLSimpleContextFactory(String source) {
            this.source = source;
        }

        @Override
        public CLQueueContext.CLSimpleQueueContext setup(CLCommandQueue queue, CLQueueContext old) {
            CLProgram program = queue.getContext().createProgram(source);
            try {
                return new CLQueueContext.CLSimpleQueueContext(queue, program.build(queue.getDevice()));
            } catch (RuntimeException e) {
                program.release();
                throw e;
            }
        }
    }
}
