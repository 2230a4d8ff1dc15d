package org.bridj;

import java.nio.ByteBuffer;

/** The lifetime of a piece of memory, which all the pointers into it share. Offsets count from its first byte. */
abstract class Block {
    final long address;
    final long size;

    /** The first pointer into the block, which lives as long as any other: a mapping's owner watches only that one. */
    Pointer<?> first;

    Block(long address, long size) {
        this.address = address;
        this.size = size;
    }

    /** The hot path: the first window, if this thread may make one access to the offset in it with no lease; or null. */
    abstract ByteBuffer near(long offset);

    /** Throws if the block has been released. */
    abstract Lease lease();

    /** Says that the memory is about to be reachable in a way that the block cannot follow. */
    abstract void share();

    /** Makes later uses throw, runs the releasers, and has the memory freed. A second call does nothing. */
    abstract void release();

    /** Reads a signed value of 1, 2, 4 or 8 bytes, in native order. */
    final long read(long offset, int bytes) {
        try (Lease lease = lease()) {
            ByteBuffer window = lease.backing.window(offset);
            int index = Backing.indexOf(offset);
            switch (bytes) {
                case Byte.BYTES:
                    return window.get(index);
                case Short.BYTES:
                    return window.getShort(index);
                case Integer.BYTES:
                    return window.getInt(index);
                default:
                    return window.getLong(index);
            }
        }
    }

    final void write(long offset, int bytes, long value) {
        try (Lease lease = lease()) {
            ByteBuffer window = lease.backing.window(offset);
            int index = Backing.indexOf(offset);
            switch (bytes) {
                case Byte.BYTES:
                    window.put(index, (byte) value);
                    break;
                case Short.BYTES:
                    window.putShort(index, (short) value);
                    break;
                case Integer.BYTES:
                    window.putInt(index, (int) value);
                    break;
                default:
                    window.putLong(index, value);
            }
        }
    }

    final IllegalStateException released() {
        return new IllegalStateException("The memory at 0x" + Long.toHexString(address)
                + " has been released, through this pointer or another into the same memory");
    }
}
