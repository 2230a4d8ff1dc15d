package org.bridj;

/** Elements that are opaque handles. */
final class TypedPointerIO extends PointerIO<TypedPointer> {
    TypedPointerIO(Class<?> type) {
        super(type, Pointer.SIZE, type);
    }

    @Override
    TypedPointer get(Pointer<?> pointer, long byteOffset) {
        return castTarget(pointer.getLongAtOffset(byteOffset));
    }

    @Override
    void set(Pointer<?> pointer, long byteOffset, TypedPointer value) {
        Pointers.store(pointer.span, byteOffset, value);
    }

    @Override
    public TypedPointer castTarget(long peer) {
        try {
            return peer == 0
                    ? null
                    : (TypedPointer)
                            getTypedPointerClass().getConstructor(long.class).newInstance(peer);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot make a " + Types.name(getTargetType()) + " from an address", e);
        }
    }
}
