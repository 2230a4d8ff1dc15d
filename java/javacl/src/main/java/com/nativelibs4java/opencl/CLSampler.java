package com.nativelibs4java.opencl;

import com.nativelibs4java.util.EnumValues;
import com.nativelibs4java.util.ValuedEnum;
import org.ferrocl.Sampler;

/** How a kernel reads an image. */
public class CLSampler extends CLAbstractEntity {
    private final Sampler sampler;

    CLSampler(Sampler sampler) {
        super(sampler.id());
        this.sampler = sampler;
    }

    @Override
    Sampler resource() {
        return sampler;
    }

    @InfoName("CL_SAMPLER_NORMALIZED_COORDS")
    public boolean getNormalizedCoords() {
        return infos.getBool(this, 0x1152);
    }

    @InfoName("CL_SAMPLER_ADDRESSING_MODE")
    public AddressingMode getAddressingMode() {
        return AddressingMode.getEnum(infos.getLong(this, 0x1153));
    }

    @InfoName("CL_SAMPLER_FILTER_MODE")
    public FilterMode getFilterMode() {
        return FilterMode.getEnum(infos.getInt(this, 0x1154));
    }

    /** What a read outside the image gives. */
    public enum AddressingMode implements ValuedEnum {
        Repeat(0x1133),
        ClampToEdge(0x1131),
        Clamp(0x1132),
        None(0x1130);

        private final long value;

        AddressingMode(long value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        public static AddressingMode getEnum(long value) {
            return EnumValues.getEnum(value, AddressingMode.class);
        }
    }

    /** What a read between pixels gives. */
    public enum FilterMode implements ValuedEnum {
        Nearest(0x1140),
        Linear(0x1141);

        private final long value;

        FilterMode(long value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        public static FilterMode getEnum(int value) {
            return EnumValues.getEnum(value, FilterMode.class);
        }
    }
}
