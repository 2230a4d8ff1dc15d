package org.ferrocl;

import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** A mapped part of a memory object, which it keeps from the collector. */
public final class Mapping {
    /** The map command's event, if one was wanted. */
    public final Event event;

    public final long address;
    public final long length;

    /** An image's pitches; 0 for a buffer. */
    public final long rowPitch;

    public final long slicePitch;
    private final Memory memory;

    /** Takes what {@link Native#mapBuffer} and {@link Native#mapImage} return. */
    Mapping(Queue queue, Memory memory, long[] mapped, boolean wantEvent) {
        this.memory = memory;
        address = mapped[1];
        length = mapped[2];
        rowPitch = mapped[3];
        slicePitch = mapped[4];
        ((MemoryHandle) memory.handle).mapped(address, queue);
        event = queue.event(mapped[0], wantEvent);
    }

    /** Throws if a mapping of that length cannot be a {@code ByteBuffer}. Call it before mapping. */
    public static void checkFitsBuffer(Memory memory, long length) {
        if (length > Integer.MAX_VALUE) {
            throw memory.refusal(
                    Status.INVALID_VALUE,
                    "Mapping",
                    length + " bytes of " + memory + ": a ByteBuffer holds at most " + Integer.MAX_VALUE
                            + " bytes (2 GiB - 1), so map a window at a time");
        }
    }

    /** The memory as a buffer in native order, which becomes empty when the memory object is released. */
    public ByteBuffer buffer() {
        checkFitsBuffer(memory, length);
        return watch(NativeMemory.wrap(address, (int) length, memory), NativeMemory::empty);
    }

    /**
     * Has {@code invalidate} applied to a view of this memory just before the memory object goes. The view is held
     * weakly, so {@code invalidate} must not refer to it or to this mapping.
     */
    public <T> T watch(T view, Consumer<? super T> invalidate) {
        if (!memory.handle.enter()) {
            invalidate.accept(view);
            return view;
        }
        try {
            ((MemoryHandle) memory.handle).watch(view, invalidate);
            return view;
        } finally {
            memory.leave();
        }
    }
}
