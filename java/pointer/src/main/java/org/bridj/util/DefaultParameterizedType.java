package org.bridj.util;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Objects;
import java.util.StringJoiner;

/** A generic type made at run time. It equals the JDK's own for the same type. */
public class DefaultParameterizedType implements ParameterizedType {
    private final Type ownerType;
    private final Type rawType;
    private final Type[] arguments;

    public DefaultParameterizedType(Type ownerType, Type rawType, Type[] arguments) {
        this.ownerType = ownerType;
        this.rawType = rawType;
        this.arguments = arguments.clone();
    }

    public DefaultParameterizedType(Type rawType, Type... arguments) {
        this(null, rawType, arguments);
    }

    public static Type paramType(Type rawType, Type... arguments) {
        return new DefaultParameterizedType(rawType, arguments);
    }

    @Override
    public Type[] getActualTypeArguments() {
        return arguments.clone();
    }

    @Override
    public Type getOwnerType() {
        return ownerType;
    }

    @Override
    public Type getRawType() {
        return rawType;
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof ParameterizedType)) {
            return false;
        }
        ParameterizedType type = (ParameterizedType) other;
        return Objects.equals(ownerType, type.getOwnerType())
                && Objects.equals(rawType, type.getRawType())
                && Arrays.equals(arguments, type.getActualTypeArguments());
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(arguments) ^ Objects.hashCode(ownerType) ^ Objects.hashCode(rawType);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", rawType.getTypeName() + "<", ">");
        for (Type argument : arguments) {
            text.add(argument == null ? "?" : argument.getTypeName());
        }
        return text.toString();
    }
}
