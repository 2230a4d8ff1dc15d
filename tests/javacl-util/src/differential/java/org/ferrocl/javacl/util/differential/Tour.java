package org.ferrocl.javacl.util.differential;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLProgram;
import com.nativelibs4java.opencl.CLQueue;
import com.nativelibs4java.opencl.JavaCL;
import com.nativelibs4java.opencl.util.Fun1;
import com.nativelibs4java.opencl.util.Fun2;
import com.nativelibs4java.opencl.util.LinearAlgebraUtils;
import com.nativelibs4java.opencl.util.OpenCLType;
import com.nativelibs4java.opencl.util.ParallelMath;
import com.nativelibs4java.opencl.util.ParallelRandom;
import com.nativelibs4java.opencl.util.Primitive;
import com.nativelibs4java.opencl.util.ReductionUtils;
import com.nativelibs4java.opencl.util.ReductionUtils.Operation;
import com.nativelibs4java.opencl.util.ReductionUtils.Reductor;
import com.nativelibs4java.opencl.util.Transformer;
import com.nativelibs4java.opencl.util.fft.FloatDFT;
import com.nativelibs4java.opencl.util.fft.FloatFFTPow2;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bridj.Pointer;

/** Prints what the utilities do, on lines that start with "> ". Results are exact, or rounded well above their error. */
public final class Tour {
    private final CLContext context = JavaCL.createBestContext();
    private final CLQueue queue = context.createDefaultQueue();

    private Tour() {}

    public static void main(String[] args) throws IOException {
        Tour tour = new Tour();
        tour.types();
        tour.functions();
        tour.reductions();
        tour.matrices();
        tour.transforms();
        tour.random();
    }

    private void types() {
        Stream.of(Fun1.values(), Fun2.values(), Operation.values())
                .forEach(constants -> show(Arrays.toString(constants)));
        for (OpenCLType type : OpenCLType.values()) {
            show(type, type.type, type.toCType());
        }
        for (Primitive type : Primitive.values()) {
            show(
                    type,
                    type.oclType,
                    type.primitiveCount,
                    type.primitiveType,
                    type.getRequiredPragmas().strip());
        }
        show(OpenCLType.fromClass(int.class), OpenCLType.fromClass(Short.class), Primitive.Float4.clTypeName());
    }

    private void functions() {
        ParallelMath math = new ParallelMath(queue);
        apply(math.getKernel(Fun1.sqrt, Primitive.Float), floats(4, 9, 16, 25), 3);
        apply(
                math.getKernel(Fun2.divide, Primitive.Int, Primitive.Int, Primitive.Float, false),
                List.of(ints(7, 1), ints(2, 4)),
                2);
        apply(
                math.getKernel(Fun2.substract, Primitive.Float2, true),
                List.of(floats(1, 2, 3, 4), new float[] {1, 3}),
                2);
    }

    private void apply(CLKernel kernel, Object inputs, long length) {
        CLBuffer<Float> out = floats(9, 9, 9, 9);
        List<Object> arguments = new ArrayList<>(inputs instanceof List<?> list ? list : List.of(inputs));
        arguments.addAll(List.of(out, length));
        kernel.setArgs(arguments.toArray());
        show(
                kernel.getFunctionName(),
                out.read(queue, kernel.enqueueNDRange(queue, new int[] {4})).asList());
    }

    private void reductions() throws IOException {
        Reductor<Integer> sum = ReductionUtils.createReductor(context, Operation.Add, OpenCLType.Int, 3);
        CLBuffer<Integer> vectors = ints(1, 10, 100, 1000, 2, 20, 200, 2000, 4, 40, 400, 4000);
        show(sum.getChannels(), sum.reduce(queue, vectors, 2, 4).asList());
        Reductor<Float> most = ReductionUtils.createReductor(context, Operation.Max, OpenCLType.Float, 1);
        CLBuffer<Float> out = floats(9, 9);
        show(out.read(queue, most.reduce(queue, floats(-4, -2, -3, 5), 3, out, 2))
                .asList());

        var code = ReductionUtils.getReductionCodeAndMacros(Operation.Multiply, OpenCLType.Float, 1);
        CLProgram program = context.createProgram(code.getFirst());
        program.defineMacros(code.getSecond());
        CLKernel pass = program.createKernel("reduce", floats(1, 2, 3, 4, 5), 2L, 5L, 3L, out);
        show(
                code.getSecond().keySet(),
                out.read(queue, pass.enqueueNDRange(queue, new int[] {2})).asList());
    }

    private void matrices() throws IOException {
        LinearAlgebraUtils algebra = new LinearAlgebraUtils(queue);
        CLBuffer<Float> a = floats(1, 2, 3, 4, 5, 6);
        CLBuffer<Float> out = floats(new float[8]);
        CLBuffer<Float> b = floats(1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1);
        show(out.read(queue, algebra.multiply(a, 2, 3, b, 3, 4, out)).asList());
        show(out.read(queue, algebra.transpose(a, 2, 3, out)).asList());
    }

    private void transforms() throws IOException {
        float[] signal = {1, 0, 2, 1, 3, 0, 4, -2};
        for (Transformer<Float, float[]> transformer :
                List.<Transformer<Float, float[]>>of(new FloatFFTPow2(context), new FloatDFT(context))) {
            for (boolean inverse : new boolean[] {false, true}) {
                float[] result = transformer.transform(queue, signal, inverse);
                show(IntStream.range(0, result.length)
                        .mapToObj(i -> Math.round(100 * result[i]))
                        .toList());
            }
        }
    }

    /** The stock library seeds, and shares out a batch, by the number of processors: so one generator, of given state. */
    private void random() throws IOException {
        ParallelRandom random = new ParallelRandom(queue, 1, 42);
        random.getSeeds().write(queue, Pointer.pointerToInts(1, -2, 3, -4), true);
        show(
                random.next().asList(),
                random.nextInt(),
                random.nextInt(),
                random.getSeeds().read(queue).asList());
    }

    private CLBuffer<Float> floats(float... values) {
        return context.createBuffer(CLMem.Usage.InputOutput, Pointer.pointerToFloats(values), true);
    }

    private CLBuffer<Integer> ints(int... values) {
        return context.createBuffer(CLMem.Usage.InputOutput, Pointer.pointerToInts(values), true);
    }

    private static void show(Object... values) {
        System.out.println("> " + Arrays.toString(values));
    }
}
