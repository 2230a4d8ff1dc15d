package org.bridj;

import java.lang.reflect.Type;

/** Elements that are themselves pointers. */
final class AddressIO<T> extends PointerIO<Pointer<T>> {
    /** Looked up late, since a struct may point to its own kind. */
    private volatile PointerIO<T> target;

    AddressIO(Type pointerType) {
        super(pointerType, Pointer.SIZE);
    }

    @Override
    Pointer<T> get(Pointer<?> pointer, long byteOffset) {
        return Pointers.load(pointer.span, byteOffset, target());
    }

    @Override
    void set(Pointer<?> pointer, long byteOffset, Pointer<T> value) {
        Pointers.store(pointer.span, byteOffset, value);
    }

    @Override
    public Pointer<T> castTarget(long peer) {
        return Pointer.pointerToAddress(peer, target());
    }

    private PointerIO<T> target() {
        if (target == null) {
            target = getInstance(Types.argument(getTargetType()));
        }
        return target;
    }
}
