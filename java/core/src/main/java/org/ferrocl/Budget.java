package org.ferrocl;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Asks for a collection when a context's device memory has grown much, for dialects that leave releasing to the
 * collector. That sees only small Java objects, and drivers that allocate lazily never report a failure in time.
 */
final class Budget {
    private static final long SMALLEST_LIMIT = 256L << 20;

    final AtomicLong live = new AtomicLong();
    private volatile long limit = SMALLEST_LIMIT;

    void beforeAllocating(Context context, long bytes) {
        if (live.get() == 0 || live.get() + bytes <= limit) {
            return;
        }
        long capacity = Long.MAX_VALUE;
        for (Device device : context.devices()) {
            capacity = Math.min(capacity, device.number(Query.DEVICE_GLOBAL_MEM_SIZE));
        }
        if (live.get() + bytes > capacity / 4) {
            Reaper.collect();
        }
        // Twice what survived, but no more than half of the room that is left; and always some way ahead.
        long kept = live.get() + bytes;
        limit = Math.max(capacity / 4, kept + Math.max(SMALLEST_LIMIT, Math.min(kept, (capacity - kept) / 2)));
    }
}
