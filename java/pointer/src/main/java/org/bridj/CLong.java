package org.bridj;

/** C's {@code long}. */
public final class CLong extends AbstractIntegral {
    private static final long serialVersionUID = 1;

    public static final int SIZE = Platform.CLONG_SIZE;

    public CLong(long value) {
        super(value);
    }

    public static CLong valueOf(long value) {
        return new CLong(value);
    }

    @Override
    public int byteSize() {
        return SIZE;
    }
}
