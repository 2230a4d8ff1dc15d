package org.ferrocl.examples;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLKernel;
import java.nio.FloatBuffer;

/** The shortest useful program: a kernel squares four numbers. */
public final class Squares {
    private Squares() {}

    public static void main(String[] arguments) {
        CLContext context = CLContext.create();
        CLCommandQueue queue = context.getMaxFlopsDevice().createCommandQueue();
        String source = "kernel void square(global float* x) { x[get_global_id(0)] *= x[get_global_id(0)]; }";
        CLKernel square = context.createProgram(source).build().createCLKernel("square");
        CLBuffer<FloatBuffer> numbers = context.createFloatBuffer(4);
        numbers.getBuffer().put(new float[] {1, 2, 3, 4}).rewind();
        queue.putWriteBuffer(numbers, false).put1DRangeKernel(square.putArg(numbers), 0, 4, 0);
        queue.putReadBuffer(numbers, true);
        System.out.println("4 squared is " + numbers.getBuffer().get(3));
        context.release();
    }
}
