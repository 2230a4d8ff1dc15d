package org.ferrocl.safety;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** Direct buffers for tests. */
final class Bytes {
    /** Each element type that JOCL takes. */
    static final List<Function<ByteBuffer, Buffer>> VIEWS = List.of(
            ByteBuffer::slice,
            ByteBuffer::asShortBuffer,
            ByteBuffer::asCharBuffer,
            ByteBuffer::asIntBuffer,
            ByteBuffer::asLongBuffer,
            ByteBuffer::asFloatBuffer,
            ByteBuffer::asDoubleBuffer);

    private Bytes() {}

    static ByteBuffer zeros(int size) {
        return ByteBuffer.allocateDirect(size).order(ByteOrder.nativeOrder());
    }

    /** The same bytes for the same size. */
    static ByteBuffer noise(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return zeros(size).put(0, bytes);
    }
}
