package org.bridj;

/** A {@link ValuedEnum} that memory holds as an {@code int}. */
public interface IntValuedEnum<E extends Enum<E>> extends ValuedEnum<E> {}
