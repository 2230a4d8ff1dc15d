package com.jogamp.opencl.util.concurrent;

import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLProgram;
import com.jogamp.opencl.CLResource;
import java.util.Map;

/** A pool's queue, with whatever its tasks need beside it. */
public abstract class CLQueueContext implements CLResource {
    public final CLCommandQueue queue;

    public CLQueueContext(CLCommandQueue queue) {
        this.queue = queue;
    }

    public CLCommandQueue getQueue() {
        return queue;
    }

    public CLContext getCLContext() {
        return queue.getContext();
    }

    /** A queue with a built program and its own instance of each kernel. */
    public static class CLSimpleQueueContext extends CLQueueContext {
        public final CLProgram program;
        public final Map<String, CLKernel> kernels;

        public CLSimpleQueueContext(CLCommandQueue queue, CLProgram program) {
            super(queue);
            this.program = program;
            kernels = program.createCLKernels();
        }

        public Map<String, CLKernel> getKernels() {
            return kernels;
        }

        /** The kernel of this name, or null. */
        public CLKernel getKernel(String name) {
            return kernels.get(name);
        }

        public CLProgram getProgram() {
            return program;
        }

        /** Releases the program. Several queues may share one, so it may be released already. */
        @Override
        public void release() {
            synchronized (program) {
                if (!program.isReleased()) {
                    program.release();
                }
            }
        }

        @Override
        public boolean isReleased() {
            return program.isReleased();
        }
    }
}
