package org.bridj;

import java.nio.ReadOnlyBufferException;

/** Leave to use a block's memory, which stays valid until the lease is closed. No user code runs under one. */
class Lease implements AutoCloseable {
    /** Always null, but no compiler may assume so. */
    @SuppressWarnings("UnusedVariable")
    private static volatile Backing fence;

    final Backing backing;

    Lease(Backing backing) {
        this.backing = backing;
    }

    /** The backing, for a caller that writes to it. */
    final Backing writable() {
        if (backing.readOnly) {
            throw new ReadOnlyBufferException();
        }
        return backing;
    }

    /** Keeps the backing reachable up to here, as Java 9's {@code reachabilityFence} does. */
    @Override
    public void close() {
        if (fence != null) {
            fence = backing;
        }
    }
}
