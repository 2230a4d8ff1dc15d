package com.nativelibs4java.opencl.util.fft;

import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLPlatform.DeviceFeature;
import com.nativelibs4java.opencl.JavaCL;
import java.io.IOException;

/** The fast Fourier transform of a power of two of complex doubles. */
public class DoubleFFTPow2 extends AbstractFFTPow2<Double, double[]> {
    public DoubleFFTPow2(CLContext context) throws IOException {
        super(context, Double.class);
    }

    public DoubleFFTPow2() throws IOException {
        this(JavaCL.createBestContext(DeviceFeature.DoubleSupport));
    }
}
