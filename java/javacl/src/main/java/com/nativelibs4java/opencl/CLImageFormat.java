package com.nativelibs4java.opencl;

import com.nativelibs4java.util.EnumValues;
import com.nativelibs4java.util.ValuedEnum;
import java.util.Objects;

/** The channels of an image's pixels, and how each is stored. */
public class CLImageFormat {
    private final ChannelOrder channelOrder;
    private final ChannelDataType channelDataType;

    public CLImageFormat(ChannelOrder channelOrder, ChannelDataType channelDataType) {
        this.channelOrder = channelOrder;
        this.channelDataType = channelDataType;
    }

    /** A part that JavaCL has no constant for is null. */
    CLImageFormat(int channelOrder, int channelDataType) {
        this(ChannelOrder.getEnum(channelOrder), ChannelDataType.getEnum(channelDataType));
    }

    public final ChannelOrder getChannelOrder() {
        return channelOrder;
    }

    public final ChannelDataType getChannelDataType() {
        return channelDataType;
    }

    /** Whether a pixel is four channels of one byte each. */
    public boolean isIntBased() {
        return hasFourChannels() && channelDataType != null && channelDataType.SIZE == Byte.SIZE;
    }

    /** The bytes of one channel, or of a packed pixel: what byte order applies to. */
    int valueSize() {
        return channelDataType == null ? 1 : (channelDataType.SIZE + Byte.SIZE - 1) / Byte.SIZE;
    }

    boolean hasFourChannels() {
        return channelOrder == ChannelOrder.RGBA
                || channelOrder == ChannelOrder.BGRA
                || channelOrder == ChannelOrder.ARGB;
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof CLImageFormat)) {
            return false;
        }
        CLImageFormat format = (CLImageFormat) other;
        return channelOrder == format.channelOrder && channelDataType == format.channelDataType;
    }

    @Override
    public int hashCode() {
        return Objects.hash(channelOrder, channelDataType);
    }

    @Override
    public String toString() {
        return "(" + channelOrder + ", " + channelDataType + ")";
    }

    /** Which channels a pixel has, in the order of memory. */
    public enum ChannelOrder implements ValuedEnum {
        R(0x10B0),
        Rx(0x10BA),
        A(0x10B1),
        INTENSITY(0x10B8),
        LUMINANCE(0x10B9),
        RG(0x10B2),
        RGx(0x10BB),
        RA(0x10B3),
        RGB(0x10B4),
        RGBx(0x10BC),
        RGBA(0x10B5),
        ARGB(0x10B7),
        BGRA(0x10B6);

        private final long value;

        ChannelOrder(long value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        public static ChannelOrder getEnum(long value) {
            return EnumValues.getEnum(value, ChannelOrder.class);
        }
    }

    /** How a channel is stored. */
    public enum ChannelDataType implements ValuedEnum {
        SNormInt8(0x10D0, 8),
        SNormInt16(0x10D1, 16),
        UNormInt8(0x10D2, 8),
        UNormInt16(0x10D3, 16),
        UNormShort565(0x10D4, 16),
        UNormShort555(0x10D5, 15),
        UNormInt101010(0x10D6, 30),
        SignedInt8(0x10D7, 8),
        SignedInt16(0x10D8, 16),
        SignedInt32(0x10D9, 32),
        UnsignedInt8(0x10DA, 8),
        UnsignedInt16(0x10DB, 16),
        UnsignedInt32(0x10DC, 32),
        HalfFloat(0x10DD, 16),
        Float(0x10DE, 32);

        /** The bits of a channel, or of a whole pixel for the packed types. */
        public final int SIZE;

        private final long value;

        ChannelDataType(long value, int bits) {
            this.value = value;
            this.SIZE = bits;
        }

        @Override
        public long value() {
            return value;
        }

        public static ChannelDataType getEnum(long value) {
            return EnumValues.getEnum(value, ChannelDataType.class);
        }
    }
}
