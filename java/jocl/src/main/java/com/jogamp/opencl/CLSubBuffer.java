package com.jogamp.opencl;

import java.nio.Buffer;
import java.util.Set;
import org.ferrocl.Memory;

/**
 * A part of a buffer, which is released with it.
 *
 * @param <B> the type of the host buffer
 */
public class CLSubBuffer<B extends Buffer> extends CLBuffer<B> {
    private final CLBuffer<B> parent;
    private final long offset;

    CLSubBuffer(
            CLBuffer<B> parent, long offset, HostBuffer<B> host, Memory core, int flags, Set<CLSubBuffer<B>> listing) {
        super(parent.context, host, core, flags, listing);
        this.parent = parent;
        this.offset = offset;
    }

    /** Throws, as OpenCL has no parts of parts. */
    @Override
    public CLSubBuffer<B> createSubBuffer(long offset, long size, Mem... flags) {
        throw new UnsupportedOperationException("creating sub buffers from sub buffers is not allowed.");
    }

    public CLBuffer<B> getParent() {
        return parent;
    }

    /** Where this starts in its parent, in elements of the host buffer. */
    public int getOffset() {
        return toInt(offset / elementSize, "getCLOffsetLong()");
    }

    /** Where this starts in its parent, in bytes. */
    public int getCLOffset() {
        return toInt(offset, "getCLOffsetLong()");
    }

    /**
     * The same, beyond 2 GiB.
     *
     * <p>A FerroCL extension.
     */
    public long getCLOffsetLong() {
        return offset;
    }

    @Override
    public boolean isSubBuffer() {
        return true;
    }
}
