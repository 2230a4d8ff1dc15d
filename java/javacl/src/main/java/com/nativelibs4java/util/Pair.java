package com.nativelibs4java.util;

import java.util.Map;
import java.util.Objects;

/** Two values, either of which may be null. Pairs are ordered by their first value, then by their second. */
public class Pair<U, V> implements Comparable<Pair<U, V>>, Map.Entry<U, V> {
    private U first;
    private V second;

    public Pair(U first, V second) {
        this.first = first;
        this.second = second;
    }

    public Pair() {}

    public U getFirst() {
        return first;
    }

    public V getSecond() {
        return second;
    }

    public void setFirst(U first) {
        this.first = first;
    }

    public void setSecond(V second) {
        this.second = second;
    }

    @Override
    public U getKey() {
        return first;
    }

    @Override
    public V getValue() {
        return second;
    }

    @Override
    public V setValue(V value) {
        V previous = second;
        second = value;
        return previous;
    }

    /** Whether neither value is null. */
    public boolean isFull() {
        return first != null && second != null;
    }

    /** Whether both values are null. */
    public boolean isEmpty() {
        return first == null && second == null;
    }

    @Override
    public int compareTo(Pair<U, V> other) {
        int order = compare(first, other.first);
        return order != 0 ? order : compare(second, other.second);
    }

    @SuppressWarnings("unchecked") // Only pairs of comparable values are ordered.
    private static int compare(Object a, Object b) {
        if (a == null || b == null) {
            return Boolean.compare(a != null, b != null);
        }
        return ((Comparable<Object>) a).compareTo(b);
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Pair)) {
            return false;
        }
        Pair<?, ?> pair = (Pair<?, ?>) other;
        return Objects.equals(first, pair.first) && Objects.equals(second, pair.second);
    }

    @Override
    public int hashCode() {
        return Objects.hash(first, second);
    }

    @Override
    public String toString() {
        return "Pair(" + first + ", " + second + ")";
    }
}
