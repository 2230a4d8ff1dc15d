package com.nativelibs4java.opencl.util.fft;

import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.JavaCL;
import java.io.IOException;

/** The Fourier transform of any number of complex floats, in quadratic time. */
public class FloatDFT extends AbstractDFT<Float, float[]> {
    public FloatDFT(CLContext context) throws IOException {
        super(context, Float.class);
    }

    public FloatDFT() throws IOException {
        this(JavaCL.createBestContext());
    }
}
