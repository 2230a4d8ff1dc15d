package org.bridj;

import java.util.concurrent.atomic.AtomicLong;
import org.ferrocl.NativeMemory;
import org.ferrocl.Reaper;

/**
 * Allocates native memory, and asks for a collection when that has grown much. The collector sees only small Java
 * objects, so left alone it would let dropped pointers fill the machine.
 */
final class Heap {
    /**
     * Up to this size, memory is not worth pinning, and telling transfers of it would cost more than allocating it. Only
     * the collector then knows whether a command still uses it.
     */
    static final long SMALL = 4096;

    /** About what the records of one allocation take, so that many small ones count too. */
    private static final long OVERHEAD = 256;

    /** How much may pile up between collections: as much as the Java heap may take, within reason. */
    private static final long HEADROOM =
            Math.max(64L << 20, Math.min(Runtime.getRuntime().maxMemory(), 1L << 30));

    private static final AtomicLong live = new AtomicLong();
    private static volatile long limit = HEADROOM;

    private Heap() {}

    static long allocate(long bytes) {
        if (live.get() > limit) {
            collect();
        }
        long address;
        try {
            address = obtain(bytes);
        } catch (OutOfMemoryError e) {
            Reaper.collect();
            address = obtain(bytes);
        }
        live.addAndGet(bytes + OVERHEAD);
        return address;
    }

    private static long obtain(long bytes) {
        return bytes <= SMALL ? NativeMemory.allocatePlain(bytes) : NativeMemory.allocate(bytes);
    }

    static void free(long address, long bytes) {
        if (bytes <= SMALL) {
            NativeMemory.freePlain(address);
        } else {
            NativeMemory.free(address);
        }
        long left = live.addAndGet(-bytes - OVERHEAD);
        if (limitFor(left) < limit) {
            limit = limitFor(left);
        }
    }

    private static void collect() {
        Reaper.collect();
        limit = limitFor(live.get());
    }

    /** The limit grows by a factor, so a program that keeps what it allocates meets few collections. */
    private static long limitFor(long kept) {
        return kept + Math.max(HEADROOM, kept / 2);
    }
}
