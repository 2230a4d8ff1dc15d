package com.jogamp.opencl;

import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.impl.CLImageFormatImpl;

/** The channels of a pixel, and the type of each. */
public final class CLImageFormat {
    private final CLImageFormatImpl codes = CLImageFormatImpl.create();

    public CLImageFormat(ChannelOrder order, ChannelType type) {
        this(order.ORDER, type.TYPE);
    }

    CLImageFormat(int order, int type) {
        codes.setImageChannelOrder(order);
        codes.setImageChannelDataType(type);
    }

    public CLImageFormat setImageChannelOrder(ChannelOrder order) {
        codes.setImageChannelOrder(order.ORDER);
        return this;
    }

    public CLImageFormat setImageChannelDataType(ChannelType type) {
        codes.setImageChannelDataType(type.TYPE);
        return this;
    }

    /** Null for an order that is newer than OpenCL 1.1. */
    public ChannelOrder getImageChannelOrder() {
        return ChannelOrder.valueOf(codes.getImageChannelOrder());
    }

    /** Null for a type that is newer than OpenCL 1.1. */
    public ChannelType getImageChannelDataType() {
        return ChannelType.valueOf(codes.getImageChannelDataType());
    }

    /** The {@code cl_image_format} behind this object. */
    public CLImageFormatImpl getFormatImpl() {
        return codes;
    }

    @Override
    public String toString() {
        return "CLImageFormat[" + getImageChannelOrder() + " " + getImageChannelDataType() + "]";
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof CLImageFormat)) {
            return false;
        }
        CLImageFormatImpl theirs = ((CLImageFormat) other).codes;
        return codes.getImageChannelOrder() == theirs.getImageChannelOrder()
                && codes.getImageChannelDataType() == theirs.getImageChannelDataType();
    }

    @Override
    public int hashCode() {
        return 31 * codes.getImageChannelOrder() + codes.getImageChannelDataType();
    }

    /** Which channels a pixel has, in the order of memory. */
    public enum ChannelOrder {
        R(CL.CL_R),
        Rx(CL.CL_Rx),
        A(CL.CL_A),
        RG(CL.CL_RG),
        RGx(CL.CL_RGx),
        RA(CL.CL_RA),
        RGB(CL.CL_RGB),
        RGBx(CL.CL_RGBx),
        RGBA(CL.CL_RGBA),
        ARGB(CL.CL_ARGB),
        BGRA(CL.CL_BGRA),
        INTENSITY(CL.CL_INTENSITY),
        LUMINANCE(CL.CL_LUMINANCE);

        /** The OpenCL value. */
        public final int ORDER;

        ChannelOrder(int value) {
            ORDER = value;
        }

        /** The constant for an OpenCL value, or null. */
        public static ChannelOrder valueOf(int value) {
            return Constants.find(values(), constant -> constant.ORDER == value);
        }
    }

    /** How a channel is stored. Kernels read the {@code NORM} types as floats from -1 or 0 to 1. */
    public enum ChannelType {
        SNORM_INT8(CL.CL_SNORM_INT8),
        SNORM_INT16(CL.CL_SNORM_INT16),
        UNORM_INT8(CL.CL_UNORM_INT8),
        UNORM_INT16(CL.CL_UNORM_INT16),
        UNORM_SHORT_565(CL.CL_UNORM_SHORT_565),
        UNORM_SHORT_555(CL.CL_UNORM_SHORT_555),
        UNORM_INT_101010(CL.CL_UNORM_INT_101010),
        SIGNED_INT8(CL.CL_SIGNED_INT8),
        SIGNED_INT16(CL.CL_SIGNED_INT16),
        SIGNED_INT32(CL.CL_SIGNED_INT32),
        UNSIGNED_INT8(CL.CL_UNSIGNED_INT8),
        UNSIGNED_INT16(CL.CL_UNSIGNED_INT16),
        UNSIGNED_INT32(CL.CL_UNSIGNED_INT32),
        HALF_FLOAT(CL.CL_HALF_FLOAT),
        FLOAT(CL.CL_FLOAT);

        /** The OpenCL value. */
        public final int TYPE;

        ChannelType(int value) {
            TYPE = value;
        }

        /** The constant for an OpenCL value, or null. */
        public static ChannelType valueOf(int value) {
            return Constants.find(values(), constant -> constant.TYPE == value);
        }
    }
}
