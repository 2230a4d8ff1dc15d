package org.bridj;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.StringJoiner;

/** Any value of a C enum, seen as a set of its constants. Those must implement {@link ValuedEnum}. */
@SuppressWarnings({"unchecked", "varargs"}) // The arrays of constants are only read.
public class FlagSet<E extends Enum<E>> implements ValuedEnum<E> {
    private final long value;
    private final Class<E> enumClass;
    private final E[] constants;

    protected FlagSet(long value, Class<E> enumClass, E[] constants) {
        this.value = value;
        this.enumClass = enumClass;
        this.constants = constants == null ? enumClass.getEnumConstants() : constants;
    }

    /** A set that memory holds as an {@code int}. */
    public static class IntFlagSet<E extends Enum<E>> extends FlagSet<E> implements IntValuedEnum<E> {
        protected IntFlagSet(long value, Class<E> enumClass, E[] constants) {
            super(value, enumClass, constants);
        }
    }

    public static <EE extends Enum<EE>> FlagSet<EE> createFlagSet(long value, Class<EE> enumClass) {
        return new IntFlagSet<>(value, enumClass, null);
    }

    public static <EE extends Enum<EE>> IntFlagSet<EE> createFlagSet(int value, Class<EE> enumClass) {
        return new IntFlagSet<>(value, enumClass, null);
    }

    public static <EE extends Enum<EE>> FlagSet<EE> createFlagSet(long value, EE... constants) {
        return new IntFlagSet<>(value, classOf(constants), constants);
    }

    public static <E extends Enum<E>> FlagSet<E> fromValues(E... flags) {
        return createFlagSet(union(flags), classOf(flags));
    }

    public static <EE extends Enum<EE>> FlagSet<EE> fromValue(ValuedEnum<EE> value) {
        return value instanceof Enum
                ? createFlagSet(value.value(), ((EE) value).getDeclaringClass())
                : (FlagSet<EE>) value;
    }

    public static <EE extends Enum<EE>> IntValuedEnum<EE> fromValue(int value, Class<EE> enumClass) {
        return (IntValuedEnum<EE>) fromValue(value, enumClass, enumClass.getEnumConstants());
    }

    public static <EE extends Enum<EE>> IntValuedEnum<EE> fromValue(int value, EE... constants) {
        return (IntValuedEnum<EE>) fromValue(value, classOf(constants), constants);
    }

    public static <EE extends Enum<EE>> ValuedEnum<EE> fromValue(long value, EE... constants) {
        return fromValue(value, classOf(constants), constants);
    }

    /** The constant that has the value, or failing that a set. */
    protected static <EE extends Enum<EE>> ValuedEnum<EE> fromValue(long value, Class<EE> enumClass, EE... constants) {
        for (EE constant : constants) {
            if (valueOf(constant) == value) {
                return (ValuedEnum<EE>) constant;
            }
        }
        return new IntFlagSet<>(value, enumClass, constants);
    }

    /** The powers of two that make up the value. */
    public static List<Long> getBits(long value) {
        List<Long> bits = new ArrayList<>();
        for (long rest = value; rest != 0; rest &= rest - 1) {
            bits.add(Long.lowestOneBit(rest));
        }
        return bits;
    }

    protected static <EE extends Enum<EE>> List<EE> getMatchingEnums(long value, EE[] constants) {
        List<EE> matching = new ArrayList<>();
        for (EE constant : constants) {
            if ((valueOf(constant) & ~value) == 0) {
                matching.add(constant);
            }
        }
        return matching;
    }

    protected List<E> getMatchingEnums() {
        return getMatchingEnums(value, constants);
    }

    @Override
    public long value() {
        return value;
    }

    public Class<E> getEnumClass() {
        return enumClass;
    }

    protected E[] getEnumClassValues() {
        return constants;
    }

    @Override
    public Iterator<E> iterator() {
        return getMatchingEnums().iterator();
    }

    /** The one constant in the set, or null if it is empty. */
    public E toEnum() {
        List<E> matching = getMatchingEnums();
        if (matching.size() > 1) {
            throw new NoSuchElementException(this + " is more than one constant");
        }
        return matching.isEmpty() ? null : matching.get(0);
    }

    /** Whether the set is exactly these flags. */
    public boolean is(E... flags) {
        return value == union(flags);
    }

    /** Whether the set has any of these flags. */
    public boolean has(E... flags) {
        return (value & union(flags)) != 0;
    }

    public FlagSet<E> or(E... flags) {
        return new IntFlagSet<>(value | union(flags), enumClass, constants);
    }

    public FlagSet<E> without(E... flags) {
        return new IntFlagSet<>(value & ~union(flags), enumClass, constants);
    }

    public FlagSet<E> and(E... flags) {
        return new IntFlagSet<>(value & union(flags), enumClass, constants);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ValuedEnum && ((ValuedEnum<?>) other).value() == value;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(value);
    }

    @Override
    public String toString() {
        StringJoiner names = new StringJoiner(" | ", enumClass.getSimpleName() + "(" + value + " = ", ")");
        for (E constant : this) {
            names.add(constant.toString());
        }
        return names.toString();
    }

    private static long valueOf(Enum<?> constant) {
        return ((ValuedEnum<?>) constant).value();
    }

    private static long union(Enum<?>[] flags) {
        long union = 0;
        for (Enum<?> flag : flags) {
            union |= valueOf(flag);
        }
        return union;
    }

    private static <E extends Enum<E>> Class<E> classOf(E[] constants) {
        return constants.length > 0
                ? constants[0].getDeclaringClass()
                : (Class<E>) constants.getClass().getComponentType();
    }
}
