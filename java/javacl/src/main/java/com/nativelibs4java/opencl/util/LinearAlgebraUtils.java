package com.nativelibs4java.opencl.util;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLBuildException;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLPlatform.DeviceFeature;
import com.nativelibs4java.opencl.CLQueue;
import com.nativelibs4java.opencl.JavaCL;
import com.nativelibs4java.opencl.LocalSize;
import java.io.IOException;
import org.ferrocl.javacl.Kernels;
import org.ferrocl.javacl.Steps;

/** Products and transposes of dense matrices of floats or doubles, in row-major order. An output may be an input. */
public class LinearAlgebraUtils {
    private static final long LARGEST_TILE = 16;

    private final CLQueue queue;
    private final Kernels floats;
    private final Kernels doubles;

    /** Works on the best device, or the best of those that have doubles. */
    public LinearAlgebraUtils(boolean needsDoubles) throws IOException, CLBuildException {
        this((needsDoubles ? JavaCL.createBestContext(DeviceFeature.DoubleSupport) : JavaCL.createBestContext())
                .createDefaultQueue());
    }

    public LinearAlgebraUtils(CLQueue queue) throws IOException, CLBuildException {
        this.queue = queue;
        floats = new Kernels(queue.getContext(), "matrices.cl", Float.class);
        doubles = new Kernels(queue.getContext(), "matrices.cl", Double.class);
    }

    public CLContext getContext() {
        return queue.getContext();
    }

    public CLQueue getQueue() {
        return queue;
    }

    public synchronized <T> CLEvent multiply(
            CLBuffer<T> a,
            int aRows,
            int aColumns,
            CLBuffer<T> b,
            int bRows,
            int bColumns,
            CLBuffer<T> out,
            CLEvent... waits)
            throws CLBuildException {
        return product(a, aRows, aColumns, b, bRows, bColumns, out, waits);
    }

    public synchronized CLEvent multiplyDoubles(
            CLBuffer<Double> a,
            int aRows,
            int aColumns,
            CLBuffer<Double> b,
            int bRows,
            int bColumns,
            CLBuffer<Double> out,
            CLEvent... waits)
            throws CLBuildException {
        return product(a, aRows, aColumns, b, bRows, bColumns, out, waits);
    }

    public synchronized CLEvent multiplyFloats(
            CLBuffer<Float> a,
            long aRows,
            long aColumns,
            CLBuffer<Float> b,
            long bRows,
            long bColumns,
            CLBuffer<Float> out,
            CLEvent... waits)
            throws CLBuildException {
        return product(a, aRows, aColumns, b, bRows, bColumns, out, waits);
    }

    public synchronized <T> CLEvent transpose(CLBuffer<T> a, int rows, int columns, CLBuffer<T> out, CLEvent... waits)
            throws CLBuildException {
        requireMatrix("the matrix", a, rows, columns, a);
        requireMatrix("the transpose", out, columns, rows, a);
        CLKernel kernel = kernels(a).get("transpose");
        Steps steps = new Steps(queue, waits);
        long side = tileSide(steps, kernel);
        return steps.launch(
                        kernel,
                        new long[] {columns, rows},
                        new long[] {side, side},
                        steps.apart(a, out),
                        out,
                        (long) rows,
                        (long) columns,
                        new LocalSize(side * side * a.getElementSize()))
                .event();
    }

    public synchronized CLEvent transposeFloats(
            CLBuffer<Float> a, int rows, int columns, CLBuffer<Float> out, CLEvent... waits) throws CLBuildException {
        return transpose(a, rows, columns, out, waits);
    }

    public synchronized CLEvent transposeDoubles(
            CLBuffer<Double> a, int rows, int columns, CLBuffer<Double> out, CLEvent... waits) throws CLBuildException {
        return transpose(a, rows, columns, out, waits);
    }

    /** The same as {@link #transposeDoubles}. */
    public synchronized CLEvent transposeDouble(
            CLBuffer<Double> a, int rows, int columns, CLBuffer<Double> out, CLEvent... waits) throws CLBuildException {
        return transpose(a, rows, columns, out, waits);
    }

    private <T> CLEvent product(
            CLBuffer<T> a,
            long rows,
            long inner,
            CLBuffer<T> b,
            long bRows,
            long columns,
            CLBuffer<T> out,
            CLEvent[] waits) {
        if (inner != bRows) {
            throw new IllegalArgumentException(
                    "Cannot multiply a matrix of " + rows + " x " + inner + " by one of " + bRows + " x " + columns);
        }
        requireMatrix("the first factor", a, rows, inner, a);
        requireMatrix("the second factor", b, inner, columns, a);
        requireMatrix("the product", out, rows, columns, a);
        CLKernel kernel = kernels(a).get("multiply");
        Steps steps = new Steps(queue, waits);
        long side = tileSide(steps, kernel);
        LocalSize tile = new LocalSize(side * side * a.getElementSize());
        return steps.launch(
                        kernel,
                        new long[] {columns, rows},
                        new long[] {side, side},
                        steps.apart(a, out),
                        steps.apart(b, out),
                        out,
                        rows,
                        inner,
                        columns,
                        tile,
                        tile)
                .event();
    }

    private Kernels kernels(CLBuffer<?> matrix) {
        Class<?> type = matrix.getElementClass();
        if (type != Float.class && type != Double.class) {
            throw new UnsupportedOperationException("A matrix holds floats or doubles, not " + type.getSimpleName());
        }
        return type == Float.class ? floats : doubles;
    }

    private long tileSide(Steps steps, CLKernel kernel) {
        long side = Math.min(LARGEST_TILE, queue.getDevice().getMaxWorkItemSizes()[1]);
        long largest = steps.largestGroup(kernel);
        while (side * side > largest) {
            side /= 2;
        }
        return side;
    }

    /** Checks that a buffer holds a matrix, of elements like the model's. */
    private static void requireMatrix(String what, CLBuffer<?> buffer, long rows, long columns, CLBuffer<?> model) {
        if (rows < 0 || columns < 0 || (rows > 0 && columns > Long.MAX_VALUE / rows)) {
            throw new IllegalArgumentException("There is no matrix of " + rows + " x " + columns + " for " + what);
        }
        Kernels.requireRoom(what, buffer, rows * columns, model == null ? 1 : model.getElementSize());
    }
}
