package com.jogamp.opencl;

import com.jogamp.opencl.llb.CL;
import org.ferrocl.Sampler;

/** How a kernel reads an image. */
public class CLSampler extends CLObjectResource {
    final Sampler core;

    CLSampler(CLContext context, Sampler core) {
        super(context, core);
        this.core = core;
    }

    public FilteringMode getFilteringMode() {
        return FilteringMode.valueOf((int) core.number(CL.CL_SAMPLER_FILTER_MODE));
    }

    public AddressingMode getAddressingMode() {
        return AddressingMode.valueOf((int) core.number(CL.CL_SAMPLER_ADDRESSING_MODE));
    }

    /** Whether coordinates run from 0 to 1. */
    public boolean hasNormalizedCoords() {
        return core.number(CL.CL_SAMPLER_NORMALIZED_COORDS) != 0;
    }

    @Override
    final void unlist() {
        context.samplers.remove(this);
    }

    /** What is read between pixels. */
    public enum FilteringMode {
        NEAREST(CL.CL_FILTER_NEAREST),
        LINEAR(CL.CL_FILTER_LINEAR);

        /** The OpenCL value. */
        public final int MODE;

        FilteringMode(int value) {
            MODE = value;
        }

        /** The constant for an OpenCL value, or null. */
        public static FilteringMode valueOf(int value) {
            return Constants.find(values(), constant -> constant.MODE == value);
        }
    }

    /** What is read outside the image. */
    public enum AddressingMode {
        REPEAT(CL.CL_ADDRESS_REPEAT),
        CLAMP_TO_EDGE(CL.CL_ADDRESS_CLAMP_TO_EDGE),
        CLAMP(CL.CL_ADDRESS_CLAMP),
        NONE(CL.CL_ADDRESS_NONE);

        /** The OpenCL value. */
        public final int MODE;

        AddressingMode(int value) {
            MODE = value;
        }

        /** The constant for an OpenCL value, or null. */
        public static AddressingMode valueOf(int value) {
            return Constants.find(values(), constant -> constant.MODE == value);
        }
    }
}
