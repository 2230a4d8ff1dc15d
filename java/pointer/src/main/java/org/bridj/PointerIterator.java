package org.bridj;

import java.util.ListIterator;
import java.util.NoSuchElementException;

/** Walks a pointer's elements; without end if their number is unknown. */
class PointerIterator<T> implements ListIterator<T> {
    private final Pointer<T> pointer;
    private final long count;
    private long next;
    private long last = -1;

    PointerIterator(Pointer<T> pointer) {
        this.pointer = pointer;
        long valid = pointer.getValidElements();
        count = valid < 0 ? Long.MAX_VALUE : valid;
    }

    @Override
    public boolean hasNext() {
        return next < count;
    }

    @Override
    public T next() {
        return pointer.get(advance());
    }

    /** Steps over the next element, and returns its index. */
    final long advance() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        last = next++;
        return last;
    }

    @Override
    public boolean hasPrevious() {
        return next > 0;
    }

    @Override
    public T previous() {
        if (!hasPrevious()) {
            throw new NoSuchElementException();
        }
        last = --next;
        return pointer.get(last);
    }

    @Override
    public int nextIndex() {
        return Math.toIntExact(next);
    }

    @Override
    public int previousIndex() {
        return Math.toIntExact(next - 1);
    }

    @Override
    public void set(T value) {
        if (last < 0) {
            throw new IllegalStateException("No element has been visited yet");
        }
        pointer.set(last, value);
    }

    @Override
    public void add(T value) {
        throw new UnsupportedOperationException("A pointer's memory cannot grow");
    }

    @Override
    public void remove() {
        throw new UnsupportedOperationException("A pointer's memory cannot shrink");
    }
}
