package org.ferrocl.compat.program;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLMemory;
import java.nio.ByteBuffer;
import java.util.function.Function;

/** Every command that moves the bytes of buffers. */
final class BufferTransfers extends Calls {
    private final CLCommandQueue q = w.queue;

    BufferTransfers(World world) {
        super(world);
    }

    @Override
    void declare() {
        whole();
        rectangles();
        mappings();
    }

    private void whole() {
        step(() -> q.putWriteBuffer(w.buffer(), w.flip()));
        step(() -> q.putWriteBuffer(w.buffer(), w.flip(), w.events()));
        step(() -> q.putWriteBuffer(w.buffer(), w.flip(), w.after(), w.events()));
        step(() -> q.putReadBuffer(w.buffer(), w.flip()));
        step(() -> q.putReadBuffer(w.buffer(), w.flip(), w.events()));
        step(() -> q.putReadBuffer(w.buffer(), w.flip(), w.after(), w.events()));
        step(() -> q.putCopyBuffer(w.buffer(), w.buffer()));
        step(() -> q.putCopyBuffer(w.buffer(), w.buffer(), 1 + w.below(World.BYTES)));
        step(() -> q.putCopyBuffer(w.buffer(), w.buffer(), w.below(99), w.below(99), 100L * n(), w.events()));
        step(() -> q.putCopyBuffer(w.buffer(), w.buffer(), w.below(99), w.below(99), n(), w.after(), w.events()));
        // The two stock releases disagree on what a limit means, and each must be followed.
        step(() -> q.putWriteBuffer(w.inspect(limited()), true));
        step(() -> q.putReadBuffer(w.inspect(limited()), true));
    }

    private CLBuffer<?> limited() {
        CLBuffer<?> buffer = w.buffer();
        return buffer.cloneWith(buffer.getBuffer().duplicate().limit(1 + w.below(200)));
    }

    private void rectangles() {
        step(() -> q.putWriteBufferRect(w.buffer(), n(), n(), n(), n(), n(), n(), w.flip(), w.after(), w.events()));
        step(() -> q.putWriteBufferRect(
                w.buffer(), n(), n(), n(), n(), n(), n(), n(), n(), n(), w.flip(), w.after(), w.events()));
        step(() -> q.putWriteBufferRect(
                w.buffer(),
                n(),
                n(),
                n(),
                n(),
                n(),
                n(),
                n(),
                n(),
                n(),
                8,
                64,
                16,
                128,
                w.flip(),
                w.after(),
                w.events()));
        step(() -> q.putReadBufferRect(w.buffer(), n(), n(), n(), n(), n(), n(), w.flip(), w.after(), w.events()));
        step(() -> q.putReadBufferRect(
                w.buffer(), n(), n(), n(), n(), n(), n(), n(), n(), n(), w.flip(), w.after(), w.events()));
        step(() -> q.putReadBufferRect(
                w.buffer(),
                n(),
                n(),
                n(),
                n(),
                n(),
                n(),
                n(),
                n(),
                n(),
                16,
                128,
                8,
                64,
                w.flip(),
                w.after(),
                w.events()));
        step(() -> q.putCopyBufferRect(w.buffer(), w.buffer(), n(), n(), n(), n(), n(), n(), w.after(), w.events()));
        step(() -> q.putCopyBufferRect(
                w.buffer(), w.buffer(), n(), n(), n(), n(), n(), n(), n(), n(), n(), w.after(), w.events()));
        step(() -> q.putCopyBufferRect(
                w.buffer(),
                w.buffer(),
                n(),
                n(),
                n(),
                n(),
                n(),
                n(),
                n(),
                n(),
                n(),
                8,
                64,
                16,
                128,
                w.after(),
                w.events()));
        // Stock ignores the pitches of a 2D rectangle, so it agrees only where they are 0.
        step(() -> q.putWriteBufferRect(w.buffer(), n(), n(), n(), n(), n(), n(), 0L, 0L, 0L, 0L, true, null, null));
        step(() -> q.putReadBufferRect(w.buffer(), n(), n(), n(), n(), n(), n(), 0L, 0L, 0L, 0L, true, null, null));
        step(() ->
                q.putCopyBufferRect(w.buffer(), w.buffer(), n(), n(), n(), n(), n(), n(), 0L, 0L, 0L, 0L, null, null));
    }

    private void mappings() {
        step(() -> edit(b -> q.putMapBuffer(b, CLMemory.Map.READ_WRITE, w.flip())));
        step(() -> edit(b -> q.putMapBuffer(b, CLMemory.Map.READ_WRITE, w.flip(), w.events())));
        step(() -> edit(b -> q.putMapBuffer(b, CLMemory.Map.WRITE, w.flip(), w.after(), w.events())));
        step(() -> edit(b -> q.putMapBuffer(b, CLMemory.Map.READ_WRITE, w.below(999), 8L * n(), w.flip())));
        step(() ->
                edit(b -> q.putMapBuffer(b, CLMemory.Map.WRITE, w.below(999), n(), w.flip(), w.after(), w.events())));
    }

    private Object edit(Function<CLBuffer<?>, ByteBuffer> map) {
        CLBuffer<?> buffer = w.buffer();
        ByteBuffer mapping = map.apply(buffer);
        q.finish();
        Object seen = all(Describe.value(mapping), buffer.getMapCount());
        mapping.put(w.below(mapping.capacity()), (byte) w.anyLong());
        CLCommandQueue returned =
                switch (w.below(3)) {
                    case 0 -> q.putUnmapMemory(buffer, mapping);
                    case 1 -> q.putUnmapMemory(buffer, mapping.asIntBuffer(), w.events());
                    default -> q.putUnmapMemory(buffer, mapping, w.after(), w.events());
                };
        return all(seen, returned.finish(), buffer.getMapCount());
    }
}
