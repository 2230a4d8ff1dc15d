package org.ferrocl.safety;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLMemory.Mem;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/** A buffer, and the bytes that it holds once the commands on it so far have run. */
final class Modelled {
    private static final int REMEMBERED_CALLS = 12;

    final CLBuffer<ByteBuffer> buffer;
    final byte[] bytes;
    final Fate fate;

    /** Keeps the order of commands that of the changes to {@link #bytes}. A release does not take it. */
    final ReentrantLock lock = new ReentrantLock();

    private final Mem config;
    private final Deque<Call> history = new ArrayDeque<>();

    Modelled(CLBuffer<ByteBuffer> buffer, Mem config, byte[] bytes, Fate context) {
        this.buffer = buffer;
        this.bytes = bytes;
        this.config = config;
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

    void note(ValidCalls.Kind kind, int offset, int length) {
        if (history.size() == REMEMBERED_CALLS) {
            history.remove();
        }
        history.add(new Call(kind, offset, length));
    }

    void expect(int offset, ByteBuffer actual) {
        expectLater(offset, actual).check();
    }

    Expectation expectLater(int offset, ByteBuffer target) {
        ByteBuffer expected = ByteBuffer.wrap(Arrays.copyOfRange(bytes, offset, offset + target.capacity()));
        return new Expectation(expected, target, offset, List.copyOf(history), config);
    }

    record Call(ValidCalls.Kind kind, int offset, int length) {
        @Override
        public String toString() {
            return kind + " " + offset + "+" + length;
        }
    }

    /** What a read from the offset must bring, and the calls that led up to it. */
    record Expectation(ByteBuffer expected, ByteBuffer target, int offset, List<Call> history, Mem config) {
        void check() {
            ByteBuffer actual = target.duplicate().clear();
            if (!actual.equals(expected)) {
                IntSummaryStatistics wrong = IntStream.range(0, expected.capacity())
                        .filter(i -> actual.get(i) != expected.get(i))
                        .map(i -> offset + i)
                        .summaryStatistics();
                throw new AssertionError(
                        "wrong data: %d bytes from %d to %d"
                                .formatted(wrong.getCount(), wrong.getMin(), wrong.getMax()),
                        new Throwable("a " + config + " buffer, after " + history));
            }
        }
    }
}
