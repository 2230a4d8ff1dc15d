package com.nativelibs4java.opencl.util;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLException;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLQueue;
import java.lang.reflect.Array;
import org.bridj.Pointer;

/**
 * A transform that has an inverse.
 *
 * @param <T> the type of an element, such as {@code Float}
 * @param <A> the type of an array of them, such as {@code float[]}
 */
public interface Transformer<T, A> {
    CLContext getContext();

    /** Waits for the result. */
    A transform(CLQueue queue, A input, boolean inverse);

    /** Waits for the result. */
    Pointer<T> transform(CLQueue queue, Pointer<T> input, boolean inverse);

    CLEvent transform(CLQueue queue, CLBuffer<T> input, CLBuffer<T> output, boolean inverse, CLEvent... eventsToWaitFor)
            throws CLException;

    /** The elements in the output for so many in the input. */
    long computeOutputSize(long inputSize);

    /** Gives a transform of buffers its forms for host memory. */
    abstract class AbstractTransformer<T, A> implements Transformer<T, A> {
        protected final Class<T> primitiveClass;
        protected final CLContext context;

        public AbstractTransformer(CLContext context, Class<T> primitiveClass) {
            this.context = context;
            this.primitiveClass = primitiveClass;
        }

        @Override
        public CLContext getContext() {
            return context;
        }

        @Override
        public long computeOutputSize(long inputSize) {
            return inputSize;
        }

        @Override
        @SuppressWarnings("unchecked") // A is the array of T's primitive.
        public A transform(CLQueue queue, A input, boolean inverse) {
            int length = Array.getLength(input);
            if (length == 0) {
                return input;
            }
            Pointer<T> values = Pointer.allocateArray(primitiveClass, length).order(context.getByteOrder());
            Pointer<T> result = null;
            try {
                result = transform(queue, values.setArray(input), inverse);
                return (A) result.getArray();
            } finally {
                Pointer.release(values, result);
            }
        }

        @Override
        public Pointer<T> transform(CLQueue queue, Pointer<T> input, boolean inverse) {
            CLBuffer<T> in = context.createBuffer(CLMem.Usage.Input, input, true);
            CLBuffer<T> out = null;
            try {
                out = context.createBuffer(
                        CLMem.Usage.InputOutput, primitiveClass, computeOutputSize(in.getElementCount()));
                return out.read(queue, transform(queue, in, out, inverse));
            } finally {
                in.release();
                if (out != null) {
                    out.release();
                }
            }
        }
    }
}
