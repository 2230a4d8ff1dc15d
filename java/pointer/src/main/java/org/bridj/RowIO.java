package org.bridj;

/** The rows of a dense array. Each is a pointer into the same memory, and no address is stored. */
final class RowIO<T> extends PointerIO<Pointer<T>> {
    private final PointerIO<T> elements;

    RowIO(PointerIO<T> elements, long length) {
        super(Pointer.pointerType(elements.getTargetType()), Span.bytes(length, elements.getTargetSize()));
        this.elements = elements;
    }

    @Override
    Pointer<T> get(Pointer<?> pointer, long byteOffset) {
        pointer.span.locateRange(byteOffset, getTargetSize());
        return pointer.offset(byteOffset).as(elements);
    }

    @Override
    void set(Pointer<?> pointer, long byteOffset, Pointer<T> value) {
        throw new UnsupportedOperationException("The rows of a dense array cannot be replaced: copy into one instead");
    }

    @Override
    public long getTargetAlignment() {
        return elements.getTargetAlignment();
    }
}
