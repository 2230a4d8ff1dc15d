package org.bridj;

/** A constant of a C enum, or a set of its flags. It iterates over the constants that it is made of. */
public interface ValuedEnum<E extends Enum<E>> extends Iterable<E> {
    long value();
}
