package com.nativelibs4java.opencl.util.fft;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLException;
import com.nativelibs4java.opencl.CLQueue;
import java.util.HashMap;
import java.util.Map;
import org.bridj.Pointer;
import org.ferrocl.javacl.Steps;

/** Cooley and Tukey's transform, for lengths that are powers of two. It keeps the tables of each length that it meets. */
abstract class AbstractFFTPow2<T, A> extends Fourier<T, A> {
    private final Map<Integer, CLBuffer<Integer>> offsets = new HashMap<>();
    private final Map<Integer, CLBuffer<T>> twiddles = new HashMap<>();

    AbstractFFTPow2(CLContext context, Class<T> real) {
        super(context, real);
    }

    @Override
    public CLEvent transform(CLQueue queue, CLBuffer<T> input, CLBuffer<T> output, boolean inverse, CLEvent... waits)
            throws CLException {
        int length = lengthOf(input, output);
        if (Integer.bitCount(length) != 1) {
            throw new UnsupportedOperationException("A fast transform needs a power of two of complex numbers, not "
                    + length + ": pad them, or use a DFT");
        }
        Steps steps = new Steps(queue, waits);
        CLBuffer<T> source = steps.apart(input, output);
        steps.then(events -> cooleyTukeyFFTCopy(queue, source, output, length, getOffsetsBuf(length), inverse, events));
        for (int span = 1; span < length; span *= 2) {
            int size = 2 * span;
            int[] dims = {span, length / size};
            CLBuffer<T> factors = getTwiddleFactorsBuf(queue, size);
            steps.then(events -> cooleyTukeyFFT(queue, output, size, factors, inverse ? 1 : 0, dims, events));
        }
        return steps.event();
    }

    /** Each index below the length, with its bits reversed. */
    protected synchronized CLBuffer<Integer> getOffsetsBuf(int length) {
        return offsets.computeIfAbsent(length, key -> {
            Pointer<Integer> table = Pointer.allocateInts(length).order(context.getByteOrder());
            for (int i = 1; i < length; i++) {
                table.setIntAtIndex(i, Integer.reverse(i) >>> (Integer.numberOfLeadingZeros(length) + 1));
            }
            return upload(table);
        });
    }

    /** The {@code size / 2} roots of unity that a transform of that size is joined with. */
    protected synchronized CLBuffer<T> getTwiddleFactorsBuf(CLQueue queue, int size) throws CLException {
        return twiddles.computeIfAbsent(size, key -> upload(roots(size, size / 2)));
    }

    /** Fills a buffer with what {@link #getTwiddleFactorsBuf} holds. */
    protected CLEvent cooleyTukeyFFTTwiddleFactors(CLQueue queue, int size, CLBuffer<T> factors, CLEvent... waits)
            throws CLException {
        return getTwiddleFactorsBuf(queue, size).copyElementsTo(queue, factors, 0, 0, size, waits);
    }

    /** Gathers the input in the order of the offsets, and for an inverse, divides it by the length. */
    protected CLEvent cooleyTukeyFFTCopy(
            CLQueue queue,
            CLBuffer<T> input,
            CLBuffer<T> output,
            int length,
            CLBuffer<Integer> order,
            boolean inverse,
            CLEvent... waits)
            throws CLException {
        return new Steps(queue, waits)
                .launch(kernels.get("gather"), length, input, output, order, length, inverse ? 1 : 0)
                .event();
    }

    /** Joins neighbouring transforms into ones of the size. {@code dims} is half of that, and how many come out. */
    protected CLEvent cooleyTukeyFFT(
            CLQueue queue, CLBuffer<T> values, int size, CLBuffer<T> factors, int inverse, int[] dims, CLEvent... waits)
            throws CLException {
        int count = dims[0] * dims[1];
        return new Steps(queue, waits)
                .launch(kernels.get("butterflies"), count, values, factors, size / 2, count, inverse)
                .event();
    }
}
