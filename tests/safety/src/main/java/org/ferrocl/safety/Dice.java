package org.ferrocl.safety;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.SplittableRandom;

/** One thread's seeded choices. */
final class Dice {
    /** Large enough to be pinned on a GPU. */
    private static final int LARGEST = 3 << 20;

    private static final byte[] NOISE = new byte[2 * LARGEST];

    static {
        new SplittableRandom(0).nextBytes(NOISE);
    }

    private final SplittableRandom random;

    Dice(SplittableRandom random) {
        this.random = random;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int times) {
        return below(times) == 0;
    }

    /** From 1 to {@code most}. */
    int upTo(int most) {
        return 1 + below(most);
    }

    /** Mostly small, and never less than 64. */
    int bufferSize() {
        return 63 + upTo(oneIn(200) ? LARGEST - 64 : oneIn(20) ? 128 << 10 : 4 << 10);
    }

    byte[] bytes(int length) {
        int from = below(LARGEST);
        return Arrays.copyOfRange(NOISE, from, from + length);
    }

    /** A new direct buffer of random bytes, which is garbage as soon as its command is enqueued. */
    ByteBuffer direct(int length) {
        return scramble(ByteBuffer.allocateDirect(length).order(ByteOrder.nativeOrder()));
    }

    ByteBuffer scramble(ByteBuffer buffer) {
        return buffer.put(0, NOISE, below(LARGEST), buffer.capacity());
    }
}
