package org.bridj;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;

/** Takes generic types apart. */
final class Types {
    private Types() {}

    /** The class of a type; {@code Object} for null, a wildcard or a variable. */
    static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType) {
            return raw(((ParameterizedType) type).getRawType());
        }
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    /** The {@code T} of a {@code Pointer<T>}, or null for a raw type. */
    static Type argument(Type type) {
        return type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments()[0] : null;
    }

    static String name(Type type) {
        return type == null ? "?" : type.getTypeName();
    }
}
