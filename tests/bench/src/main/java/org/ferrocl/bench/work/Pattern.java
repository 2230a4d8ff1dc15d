package org.ferrocl.bench.work;

import java.nio.ByteBuffer;
import java.util.Random;

/** Random bytes that repeat at a prime distance, so that a gibibyte is filled or checked at the speed of a copy. */
final class Pattern {
    private static final int PERIOD = 65521;

    /** What is sent. */
    static final Pattern DATA = new Pattern(1);

    /** What the host holds before the data comes back. */
    static final Pattern NOISE = new Pattern(2);

    private final ByteBuffer tile = ByteBuffer.allocate(PERIOD);

    private Pattern(long seed) {
        new Random(seed).nextBytes(tile.array());
    }

    void fill(ByteBuffer buffer) {
        for (int at = 0; at < buffer.capacity(); at += PERIOD) {
            buffer.put(at, tile, 0, Math.min(PERIOD, buffer.capacity() - at));
        }
    }

    boolean fills(ByteBuffer buffer, int from, int to) {
        while (from < to) {
            int length = Math.min(PERIOD - from % PERIOD, to - from);
            if (!buffer.slice(from, length).equals(tile.slice(from % PERIOD, length))) {
                return false;
            }
            from += length;
        }
        return true;
    }
}
