package org.bridj;

import java.util.AbstractList;
import java.util.RandomAccess;
import org.bridj.Pointer.ListType;

/** The list view of a pointer. */
final class PointerList<T> extends AbstractList<T> implements NativeList<T>, RandomAccess {
    private final ListType type;
    private Pointer<T> storage;
    private int size;

    PointerList(Pointer<T> storage, ListType type, int size) {
        this.storage = storage;
        this.type = type;
        this.size = size;
    }

    @Override
    public Pointer<?> getPointer() {
        return storage;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public T get(int index) {
        return storage.get(checked(index, size));
    }

    @Override
    public T set(int index, T value) {
        T old = take(index);
        storage.set(index, value);
        return old;
    }

    @Override
    public void add(int index, T value) {
        checkModifiable();
        checked(index, size + 1);
        T kept = detached(value);
        if (size == storage.getValidElements()) {
            grow();
        }
        move(index, index + 1);
        storage.set(index, kept);
        size++;
        modCount++;
    }

    @Override
    public T remove(int index) {
        T old = take(index);
        removeRange(index, index + 1);
        return old;
    }

    @Override
    protected void removeRange(int from, int to) {
        checkModifiable();
        move(to, from);
        size -= to - from;
        modCount++;
    }

    /** The element that is about to be overwritten. */
    private T take(int index) {
        checkModifiable();
        return detached(get(index));
    }

    /** A struct may be a view of this list's memory, and would change as that does. */
    @SuppressWarnings("unchecked") // A copy has the class of its original.
    private T detached(T value) {
        return value instanceof StructObject ? (T) ((StructObject) value).copy() : value;
    }

    /** Moves the elements from an index to the end. */
    private void move(int from, int to) {
        long bytes = storage.getTargetSize();
        Bytes.copy(storage.span, from * bytes, storage.span, to * bytes, (size - from) * bytes);
    }

    private void grow() {
        if (type != ListType.Dynamic) {
            throw new UnsupportedOperationException("This list has a fixed capacity of " + size + " elements");
        }
        Pointer<T> larger = Pointer.allocateArray(storage.getIO(), Math.max(1, 2L * size));
        storage.copyTo(larger, size);
        storage = larger.order(storage.order());
    }

    private void checkModifiable() {
        if (type == ListType.Unmodifiable) {
            throw new UnsupportedOperationException("This list is unmodifiable");
        }
    }

    private int checked(int index, int end) {
        if (index < 0 || index >= end) {
            throw new IndexOutOfBoundsException("Index " + index + " in a list of " + size);
        }
        return index;
    }
}
