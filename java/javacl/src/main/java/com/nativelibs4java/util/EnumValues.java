package com.nativelibs4java.util;

import java.util.EnumSet;

/** Converts between numbers and enum constants that are {@link ValuedEnum}s or carry an {@link EnumValue}. */
public class EnumValues {
    /** The constant with this value, or null. */
    public static <E extends Enum<E>> E getEnum(long value, Class<E> type) {
        for (E constant : type.getEnumConstants()) {
            if (getValue(constant) == value) {
                return constant;
            }
        }
        return null;
    }

    /** The constants whose bits are all set in {@code value}. */
    public static <E extends Enum<E>> EnumSet<E> getEnumSet(long value, Class<E> type) {
        EnumSet<E> set = EnumSet.noneOf(type);
        for (E constant : type.getEnumConstants()) {
            long bits = getValue(constant);
            if ((value & bits) == bits) {
                set.add(constant);
            }
        }
        return set;
    }

    public static <E extends Enum<?>> long getValue(E constant) {
        if (constant instanceof ValuedEnum) {
            return ((ValuedEnum) constant).value();
        }
        EnumValue annotation;
        try {
            annotation = constant.getDeclaringClass().getField(constant.name()).getAnnotation(EnumValue.class);
        } catch (NoSuchFieldException e) {
            throw new LinkageError("An enum constant has no field: " + constant, e);
        }
        if (annotation == null) {
            throw new IllegalArgumentException(constant + " is neither a ValuedEnum nor annotated with @EnumValue");
        }
        return annotation.value();
    }

    /** The bits that any of the constants has. */
    public static <E extends Enum<E>> long getValue(EnumSet<E> set) {
        long bits = 0;
        for (E constant : set) {
            bits |= getValue(constant);
        }
        return bits;
    }
}
