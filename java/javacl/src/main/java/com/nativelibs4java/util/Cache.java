package com.nativelibs4java.util;

import java.util.HashMap;
import java.util.Map;

/** Creates the value of each key once. */
public abstract class Cache<K, V> {
    private final Map<K, V> values;

    public Cache() {
        this(new HashMap<>());
    }

    public Cache(Map<K, V> values) {
        this.values = values;
    }

    public synchronized V get(K key) {
        // Not computeIfAbsent: createValue may ask this cache for another key.
        V value = values.get(key);
        if (value == null) {
            value = createValue(key);
            values.put(key, value);
        }
        return value;
    }

    public abstract V createValue(K key);
}
