package com.nativelibs4java.util;

import java.util.EnumSet;

/** Combines the values of {@link ValuedEnum}s. */
public class ValuedEnums {
    /** The bits that any of the constants has. */
    public static <E extends Enum<E>> long or(EnumSet<E> set) {
        return EnumValues.getValue(set);
    }

    /** The bits that all of the constants have, or 0 if there is no constant. */
    public static <E extends Enum<E>> long and(EnumSet<E> set) {
        long bits = or(set);
        for (E constant : set) {
            bits &= EnumValues.getValue(constant);
        }
        return bits;
    }
}
