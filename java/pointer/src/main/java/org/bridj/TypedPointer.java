package org.bridj;

/** An opaque handle. A subclass stands for one C type, and has a public constructor that takes the address. */
@SuppressWarnings({"rawtypes", "unchecked"})
public class TypedPointer extends Pointer {
    public TypedPointer(long address) {
        super(Span.of(new ForeignBlock(address)), PointerIO.getPointerInstance(), null);
    }

    public TypedPointer(Pointer<?> pointer) {
        super(pointer.span, PointerIO.getPointerInstance(), null);
    }
}
