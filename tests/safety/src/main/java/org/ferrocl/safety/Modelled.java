package org.ferrocl.safety;

import com.jogamp.opencl.CLBuffer;
import java.nio.ByteBuffer;
import java.util.concurrent.locks.ReentrantLock;

/** A buffer, and the bytes that it holds once the commands on it so far have run. */
final class Modelled {
    final CLBuffer<ByteBuffer> buffer;
    final byte[] bytes;
    final Fate fate;

    /** Keeps the order of commands that of the changes to {@link #bytes}. A release does not take it. */
    final ReentrantLock lock = new ReentrantLock();

    Modelled(CLBuffer<ByteBuffer> buffer, byte[] bytes, Fate context) {
        this.buffer = buffer;
        this.bytes = bytes;
        this.fate = new Fate(context);
    }

    int size() {
        return bytes.length;
    }

    void release() {
        fate.release(buffer);
    }

    /** Notes that the data was written at the offset. */
    void put(int offset, ByteBuffer data) {
        data.get(0, bytes, offset, data.capacity());
    }

    ByteBuffer range(int offset, int length) {
        return ByteBuffer.wrap(bytes).slice(offset, length);
    }

    void expect(int offset, ByteBuffer actual) {
        expect(range(offset, actual.capacity()), actual);
    }

    static void expect(ByteBuffer expected, ByteBuffer actual) {
        int wrong = expected.mismatch(actual.duplicate().clear());
        if (wrong >= 0) {
            throw new AssertionError("wrong data from byte " + wrong + " of " + expected.remaining());
        }
    }
}
