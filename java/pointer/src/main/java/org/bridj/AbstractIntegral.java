package org.bridj;

/** A C integer whose size depends on the platform. */
abstract class AbstractIntegral extends Number {
    private static final long serialVersionUID = 1;

    protected final long value;

    AbstractIntegral(long value) {
        this.value = value;
    }

    public abstract int byteSize();

    /** The low half of a value whose high half is all zeros or all ones. */
    public static int safeIntCast(long value) {
        long high = value >> Integer.SIZE;
        if (high != 0 && high != -1) {
            throw new ArithmeticException(value + " does not fit in 32 bits");
        }
        return (int) value;
    }

    @Override
    public int intValue() {
        return safeIntCast(value);
    }

    @Override
    public long longValue() {
        return value;
    }

    @Override
    public float floatValue() {
        return (float) value;
    }

    @Override
    public double doubleValue() {
        return (double) value;
    }

    @Override
    public boolean equals(Object other) {
        return getClass().isInstance(other) && ((AbstractIntegral) other).value == value;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(value);
    }

    @Override
    public String toString() {
        return getClass().getSimpleName() + "(" + value + ")";
    }
}
