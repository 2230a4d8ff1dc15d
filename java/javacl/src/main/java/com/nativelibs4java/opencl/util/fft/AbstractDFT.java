package com.nativelibs4java.opencl.util.fft;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLException;
import com.nativelibs4java.opencl.CLQueue;
import org.ferrocl.javacl.Steps;

/** The transform by its definition: for any length, in time that grows with its square. */
abstract class AbstractDFT<T, A> extends Fourier<T, A> {
    /** For the latest length only, since a program may go through any number of them. */
    private CLBuffer<T> roots;

    AbstractDFT(CLContext context, Class<T> real) {
        super(context, real);
    }

    @Override
    public CLEvent transform(CLQueue queue, CLBuffer<T> input, CLBuffer<T> output, boolean inverse, CLEvent... waits)
            throws CLException {
        int length = lengthOf(input, output);
        Steps steps = new Steps(queue, waits);
        CLBuffer<T> source = steps.apart(input, output);
        return steps.then(events -> dft(queue, source, output, length, inverse ? -1 : 1, new int[] {length}, events))
                .event();
    }

    /** Computes the first {@code dims[0]} outputs: of the inverse transform if the sign is negative. */
    protected CLEvent dft(
            CLQueue queue, CLBuffer<T> input, CLBuffer<T> output, int length, int sign, int[] dims, CLEvent... waits)
            throws CLException {
        return new Steps(queue, waits)
                .launch(kernels.get("dft"), dims[0], input, output, roots(length), length, sign < 0 ? 1 : 0)
                .event();
    }

    private synchronized CLBuffer<T> roots(int length) {
        if (roots == null || roots.getElementCount() != 2L * length) {
            roots = upload(roots(length, length));
        }
        return roots;
    }
}
