package org.ferrocl;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The released sub-buffers of one buffer that the driver has yet to get back. The buffer's lock guards them.
 *
 * <p>PoCL 7.1 goes through a buffer's sub-buffers when a command on it is enqueued, and crashes if another thread frees
 * one meanwhile, as its own threads do when a command ends. So each is given back only when no command holds it and
 * none is being enqueued.
 */
final class RetiredParts {
    private final Deque<Long> parts = new ArrayDeque<>();

    void add(long part) {
        parts.add(part);
    }

    /** Call while no command on the buffer is being enqueued. It stops at a busy part, which it sends to the back. */
    void releaseIdle() {
        for (Long part = parts.poll(); part != null; part = parts.poll()) {
            if (!isIdle(part)) {
                parts.add(part);
                return;
            }
            Handle.discard(Kind.SUB_BUFFER, part);
        }
    }

    /** Call when no command on the buffer can follow. */
    void releaseAll() {
        for (Long part = parts.poll(); part != null; part = parts.poll()) {
            Handle.discard(Kind.SUB_BUFFER, part);
        }
    }

    private static boolean isIdle(long part) {
        try {
            return Cl.clGetMemObjectInfoNumber(part, Query.MEM_REFERENCE_COUNT) == 1;
        } catch (DriverException e) {
            return false;
        }
    }
}
