package com.nativelibs4java.opencl.util.fft;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.util.Transformer;
import org.bridj.Pointer;
import org.ferrocl.javacl.Kernels;

/** What the slow and the fast transform share. */
abstract class Fourier<T, A> extends Transformer.AbstractTransformer<T, A> {
    /** The kernels count with ints, and add two indices. */
    private static final long LONGEST = 1 << 30;

    final Kernels kernels;

    Fourier(CLContext context, Class<T> real) {
        super(context, real);
        kernels = new Kernels(context, "fourier.cl", real);
    }

    /** Checks the buffers, and returns how many complex numbers the input has. */
    final int lengthOf(CLBuffer<T> input, CLBuffer<T> output) {
        int size = primitiveClass == Double.class ? Double.BYTES : Float.BYTES;
        long reals = input.getByteCount() / size;
        if (reals % 2 != 0 || reals / 2 > LONGEST) {
            throw new IllegalArgumentException("A transform takes up to " + LONGEST
                    + " pairs of a real and an imaginary part, not " + reals + " values");
        }
        Kernels.requireRoom("the output", output, reals, size);
        return (int) (reals / 2);
    }

    /** The first {@code count} powers of exp(-2 pi i / n). The host computes them, in doubles whatever the device has. */
    final Pointer<T> roots(int n, int count) {
        Pointer<T> roots = Pointer.allocateArray(primitiveClass, 2L * count).order(context.getByteOrder());
        for (long k = 0; k < count; k++) {
            double angle = -2 * Math.PI * k / n;
            set(roots, 2 * k, Math.cos(angle));
            set(roots, 2 * k + 1, Math.sin(angle));
        }
        return roots;
    }

    private void set(Pointer<T> reals, long index, double value) {
        if (primitiveClass == Double.class) {
            reals.setDoubleAtIndex(index, value);
        } else {
            reals.setFloatAtIndex(index, (float) value);
        }
    }

    /** Moves a table to the device, where it is ready for every queue. */
    final <E> CLBuffer<E> upload(Pointer<E> table) {
        try {
            return context.createBuffer(CLMem.Usage.Input, table, true);
        } finally {
            table.release();
        }
    }
}
