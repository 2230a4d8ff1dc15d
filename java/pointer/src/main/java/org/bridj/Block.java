package org.bridj;

import java.nio.ByteBuffer;
import org.ferrocl.Host;

/** The lifetime of a piece of memory, which all the pointers into it share. Offsets count from its first byte. */
abstract class Block {
    /** Which class of pointer serves a block. */
    enum Kind {
        /** {@link NearPointer}. */
        NEAR,
        /** {@link WidePointer}. */
        WIDE,
        /** {@link Pointer} itself: the memory is at an address, read-only, or an arena's. */
        OTHER
    }

    final Kind kind;
    final long address;
    final long size;

    /** The first pointer into the block, which lives as long as any other: a mapping's owner watches only that one. */
    Pointer<?> first;

    /** Null, or what was last transferred, for as long as any thread may do so again without a lease. */
    Host transferred;

    Block(Kind kind, long address, long size) {
        this.kind = kind;
        this.address = address;
        this.size = size;
    }

    /**
     * The window that holds the offset, at {@link Backing#indexOf}, for {@link Access} to use once with no lease. Throws
     * if the block has been released.
     */
    abstract ByteBuffer window(long offset);

    /** Throws if the block has been released. */
    abstract Lease lease();

    /** Says that the memory is about to be reachable in a way that the block cannot follow. */
    abstract void share();

    /** The same, where that way is a transfer of this range. */
    void share(Host range) {
        share();
    }

    /** Makes later uses throw, runs the releasers, and has the memory freed. A second call does nothing. */
    abstract void release();

    final IllegalStateException released() {
        return new IllegalStateException("The memory at 0x" + Long.toHexString(address)
                + " has been released, through this pointer or another into the same memory");
    }
}
