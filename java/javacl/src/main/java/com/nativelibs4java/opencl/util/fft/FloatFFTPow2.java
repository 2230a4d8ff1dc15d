package com.nativelibs4java.opencl.util.fft;

import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.JavaCL;
import java.io.IOException;

/** The fast Fourier transform of a power of two of complex floats. */
public class FloatFFTPow2 extends AbstractFFTPow2<Float, float[]> {
    public FloatFFTPow2(CLContext context) throws IOException {
        super(context, Float.class);
    }

    public FloatFFTPow2() throws IOException {
        this(JavaCL.createBestContext());
    }
}
