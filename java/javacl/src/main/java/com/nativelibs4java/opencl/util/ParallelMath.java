package com.nativelibs4java.opencl.util;

import com.nativelibs4java.opencl.CLBuildException;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLQueue;
import com.nativelibs4java.opencl.JavaCL;
import java.util.HashMap;
import java.util.Map;

/**
 * Builds and keeps kernels that apply a function to each element. A kernel's arguments are its inputs, its output, and
 * the number of elements as a {@code long}. Launch one work-item for each element; any beyond them do nothing.
 */
public class ParallelMath {
    protected CLContext context;
    protected CLQueue queue;

    private final Map<String, CLKernel> bySource = new HashMap<>();

    public ParallelMath() {
        this(JavaCL.createBestContext().createDefaultQueue());
    }

    public ParallelMath(CLQueue queue) {
        this.queue = queue;
        context = queue.getContext();
    }

    public CLQueue getQueue() {
        return queue;
    }

    public CLContext getContext() {
        return context;
    }

    public synchronized CLKernel getKernel(Fun1 function, Primitive type) throws CLBuildException {
        StringBuilder source = new StringBuilder();
        return kernel(createVectFun1Source(function, type, source), source);
    }

    public synchronized CLKernel getKernel(Fun2 function, Primitive type, boolean secondIsScalar)
            throws CLBuildException {
        return getKernel(function, type, type, type, secondIsScalar);
    }

    /**
     * Both inputs are converted to the output's type first.
     *
     * @param secondIsScalar whether the second input is one value for all elements, rather than a buffer
     */
    public synchronized CLKernel getKernel(
            Fun2 function, Primitive first, Primitive second, Primitive output, boolean secondIsScalar)
            throws CLBuildException {
        StringBuilder source = new StringBuilder();
        return kernel(createVectFun2Source(function, first, second, output, source, secondIsScalar), source);
    }

    private CLKernel kernel(String name, StringBuilder source) {
        return bySource.computeIfAbsent(
                source.toString(), text -> context.createProgram(text).createKernel(name));
    }

    /** Appends a kernel's source, and returns its name. */
    protected String createVectFun1Source(Fun1 function, Primitive type, StringBuilder source) {
        String name = "vect_" + function + "_" + type.clTypeName();
        append(source, name, type, "global const T* in", "T x = in[i]", function.expression(type));
        return name;
    }

    /** Appends a kernel's source, and returns its name. */
    protected String createVectFun2Source(
            Fun2 function,
            Primitive first,
            Primitive second,
            Primitive output,
            StringBuilder source,
            boolean secondIsScalar) {
        String name =
                String.join("_", "vect", function.name(), first.clTypeName(), second.clTypeName(), output.clTypeName());
        String inputs = "global const " + first.clTypeName() + "* in1, "
                + (secondIsScalar ? second.clTypeName() : "global const " + second.clTypeName() + "*") + " in2";
        String operands = "T x = " + output.converted("in1[i]", first) + ", y = "
                + output.converted(secondIsScalar ? "in2" : "in2[i]", second);
        source.append(first.getRequiredPragmas()).append(second.getRequiredPragmas());
        append(source, name, output, inputs, operands, function.expression(output));
        return name;
    }

    private static void append(
            StringBuilder source, String name, Primitive output, String inputs, String operands, String result) {
        source.append(output.getRequiredPragmas())
                .append("#define T " + output.clTypeName() + "\n")
                .append("kernel void " + name + "(" + inputs + ", global T* out, long length) {\n")
                .append("    long i = get_global_id(0);\n")
                .append("    if (i >= length) return;\n")
                .append("    " + operands + ";\n")
                .append("    out[i] = " + result + ";\n")
                .append("}\n")
                .append("#undef T\n");
    }
}
