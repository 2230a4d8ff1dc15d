package com.jogamp.opencl;

import java.nio.Buffer;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.ferrocl.Memory;

/**
 * A range of bytes on the device.
 *
 * @param <B> the type of the host buffer
 */
public class CLBuffer<B extends Buffer> extends CLMemory<B> {
    /** Made for the first one, and guarded by the lock of {@link #core}. */
    private Set<CLSubBuffer<B>> subBuffers;

    /** Takes over a buffer that was created elsewhere. */
    protected CLBuffer(CLContext context, long size, long id, int flags) {
        super(context, null, size, id, flags);
    }

    /** Takes over a buffer that was created elsewhere. */
    protected CLBuffer(CLContext context, B directBuffer, long size, long id, int flags) {
        super(context, directBuffer, size, id, flags);
    }

    /** For FerroCL's own subclasses. */
    protected CLBuffer(CLContext context, B directBuffer, Memory memory, int flags) {
        super(context, new HostBuffer<>(directBuffer), memory, flags, context.memoryObjects);
    }

    CLBuffer(CLContext context, HostBuffer<B> host, Memory core, int flags, Set<? extends CLMemory<?>> listing) {
        super(context, host, core, flags, listing);
    }

    /**
     * A part of this buffer, whose host buffer is the same part of this one's. Both numbers count elements of the host
     * buffer, or bytes if there is none. The offset must meet {@link CLDevice#getMemBaseAddrAlign}.
     */
    public CLSubBuffer<B> createSubBuffer(int offset, int size, Mem... flags) {
        return createSubBuffer((long) offset, (long) size, flags);
    }

    /**
     * The same, beyond 2 GiB.
     *
     * <p>A FerroCL extension.
     */
    public CLSubBuffer<B> createSubBuffer(long offset, long size, Mem... flags) {
        HostBuffer<B> part = host.slice(offset, size);
        int bits = Mem.flagsToInt(flags);
        long start = offset * part.elementSize;
        Memory memory = core.subBuffer(bits, start, size * part.elementSize);
        synchronized (core) {
            if (subBuffers == null) {
                subBuffers = CLContext.newListing();
            }
            CLSubBuffer<B> subBuffer = new CLSubBuffer<>(this, start, part, memory, bits, subBuffers);
            subBuffers.add(subBuffer);
            return subBuffer;
        }
    }

    /** The sub-buffers that are not released, as of now. */
    public List<CLSubBuffer<B>> getSubBuffers() {
        synchronized (core) {
            return subBuffers == null || isReleased() ? Collections.emptyList() : CLContext.snapshot(subBuffers);
        }
    }

    public boolean isSubBuffer() {
        return false;
    }

    @Override
    public <T extends Buffer> CLBuffer<T> cloneWith(T directBuffer) {
        return new CLBuffer<>(context, new HostBuffer<>(directBuffer), core, FLAGS, listing);
    }

    @Override
    final void unlist() {
        super.unlist();
        synchronized (core) {
            subBuffers = null;
        }
    }
}
