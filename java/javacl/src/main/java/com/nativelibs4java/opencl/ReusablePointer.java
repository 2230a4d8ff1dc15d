package com.nativelibs4java.opencl;

/** Named by {@link CLImage}'s protected methods, where null will do: nothing here needs scratch memory. */
final class ReusablePointer {
    private ReusablePointer() {}
}
