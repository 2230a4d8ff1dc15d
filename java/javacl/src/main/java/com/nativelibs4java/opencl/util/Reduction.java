package com.nativelibs4java.opencl.util;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLDevice;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLProgram;
import com.nativelibs4java.opencl.CLQueue;
import java.util.Map;
import org.bridj.Pointer;
import org.ferrocl.javacl.Kernels;
import org.ferrocl.javacl.Steps;

/** Reduces in passes that each fold short runs, so that rounding errors grow with the logarithm of the length. */
final class Reduction<B> implements ReductionUtils.Reductor<B> {
    private static final long RUN = 64;

    private final CLContext context;
    private final OpenCLType type;
    private final int channels;

    /** The elements from one vector to the next. */
    private final int stride;

    private final CLKernel kernel;

    Reduction(CLContext context, OpenCLType type, int channels, String source, Map<String, Object> macros) {
        this.context = context;
        this.type = type;
        this.channels = channels;
        stride = channels == 3 ? 4 : channels;
        CLProgram program = context.createProgram(source);
        program.defineMacros(macros);
        if (!context.getDevices()[0].getType().contains(CLDevice.Type.CPU)) {
            program.defineMacro("INTERLEAVED", 1);
        }
        kernel = program.createKernel("reduce");
    }

    @Override
    public int getChannels() {
        return channels;
    }

    @Override
    public CLEvent reduce(
            CLQueue queue, CLBuffer<B> input, long length, CLBuffer<B> output, int hint, CLEvent... waits) {
        Kernels.requireRoom("the result", output, channels, type.size);
        Steps steps = new Steps(queue, waits);
        CLBuffer<B> result = fold(steps, input, length);
        return steps.then(events -> result.copyBytesTo(queue, output, 0, 0, (long) channels * type.size, events))
                .event();
    }

    @Override
    public CLEvent reduce(
            CLQueue queue, CLBuffer<B> input, long length, Pointer<B> output, int hint, CLEvent... waits) {
        Pointer<B> room = output.validElements(channels);
        Steps steps = new Steps(queue, waits);
        CLBuffer<B> result = fold(steps, input, length);
        return steps.then(events -> result.read(queue, 0, channels, room, false, events))
                .event();
    }

    @Override
    public Pointer<B> reduce(CLQueue queue, CLBuffer<B> input, long length, int hint, CLEvent... waits) {
        Steps steps = new Steps(queue, waits);
        CLBuffer<B> result = fold(steps, input, length);
        try {
            return result.read(queue, 0, channels, steps.event());
        } finally {
            result.release();
        }
    }

    @Override
    public Pointer<B> reduce(CLQueue queue, CLBuffer<B> input, CLEvent... waits) {
        if (input.getElementCount() % stride != 0) {
            throw new IllegalArgumentException(input.getElementCount()
                    + " elements are not a whole number of vectors that take " + stride + " each");
        }
        return reduce(queue, input, input.getElementCount() / stride, 0, waits);
    }

    /** Enqueues the passes, and returns a new buffer that will hold the result. */
    private CLBuffer<B> fold(Steps steps, CLBuffer<B> input, long length) {
        if (length < 0) {
            throw new IllegalArgumentException("Cannot reduce " + length + " values");
        }
        Kernels.requireRoom("the input", input, length, stride * type.size);
        if (input.getElementSize() != type.size) {
            throw new IllegalArgumentException("The input's elements have " + input.getElementSize() + " bytes, and "
                    + type.toCType() + " has " + type.size);
        }
        CLBuffer<B> values = input;
        long count = length;
        do {
            long blocks = Math.max(1, (count + RUN - 1) / RUN);
            CLBuffer<B> folded = context.createBuffer(CLMem.Usage.InputOutput, input.getIO(), blocks * stride);
            steps.launch(kernel, blocks, values, blocks, count, RUN, folded);
            values = folded;
            count = blocks;
        } while (count > 1);
        return values;
    }
}
