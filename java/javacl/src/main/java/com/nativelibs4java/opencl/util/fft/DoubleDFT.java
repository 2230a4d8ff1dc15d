package com.nativelibs4java.opencl.util.fft;

import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLPlatform.DeviceFeature;
import com.nativelibs4java.opencl.JavaCL;
import java.io.IOException;

/** The Fourier transform of any number of complex doubles, in quadratic time. */
public class DoubleDFT extends AbstractDFT<Double, double[]> {
    public DoubleDFT(CLContext context) throws IOException {
        super(context, Double.class);
    }

    public DoubleDFT() throws IOException {
        this(JavaCL.createBestContext(DeviceFeature.DoubleSupport));
    }
}
