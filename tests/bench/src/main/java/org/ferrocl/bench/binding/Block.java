package org.ferrocl.bench.binding;

import java.nio.ByteBuffer;

/** A buffer. Transfers block, unless they say otherwise. */
public interface Block extends Mirror {
    /** The same bytes on the host and on the device: {@code height} rows that start {@code pitch} apart. */
    record Window(int x, int y, int width, int height, int pitch) {}

    void write(Window window);

    void read(Window window);

    /** A library that takes no arrays has its user copy them. */
    default void write(int[] array) {
        host().asIntBuffer().put(array);
        write(true);
    }

    default void read(int[] array) {
        read();
        host().asIntBuffer().get(array);
    }

    /** Adds up the ints of the host memory, one by one. */
    default int sum() {
        ByteBuffer host = host();
        int sum = 0;
        for (int at = 0; at < host.capacity(); at += 4) {
            sum += host.getInt(at);
        }
        return sum;
    }

    /** Maps the buffer, reads its first int, and enqueues the unmapping. */
    int peek();

    /** Writes with an event, waits for the event, and releases it. */
    void writeAndAwait();

    /** Enqueues a write whose event has a callback that counts in {@link Binding#notified}. */
    void writeAndNotify();
}
