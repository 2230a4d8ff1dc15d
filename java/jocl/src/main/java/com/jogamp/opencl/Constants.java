package com.jogamp.opencl;

import java.util.EnumSet;
import java.util.function.Predicate;

/** Looks up the constants of the enums that stand for OpenCL values. */
final class Constants {
    private Constants() {}

    static <E> E find(E[] constants, Predicate<E> matches) {
        for (E constant : constants) {
            if (matches.test(constant)) {
                return constant;
            }
        }
        return null;
    }

    static <E extends Enum<E>> EnumSet<E> all(Class<E> type, Predicate<E> matches) {
        EnumSet<E> found = EnumSet.allOf(type);
        found.removeIf(matches.negate());
        return found;
    }
}
