package org.bridj;

/** C's {@code size_t}. */
public final class SizeT extends AbstractIntegral {
    private static final long serialVersionUID = 1;

    public static final int SIZE = Platform.SIZE_T_SIZE;
    public static final SizeT ZERO = new SizeT(0);
    public static final SizeT ONE = new SizeT(1);

    public SizeT(long value) {
        super(value);
    }

    public static SizeT valueOf(long value) {
        return new SizeT(value);
    }

    @Override
    public int byteSize() {
        return SIZE;
    }
}
