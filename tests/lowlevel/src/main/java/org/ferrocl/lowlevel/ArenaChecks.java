package org.ferrocl.lowlevel;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.ByteBuffer;

/** Memory of {@code java.lang.foreign}, by reflection, as the tests are compiled for Java 17. */
final class ArenaChecks extends Rig {
    public void anArenasBufferIsRefusedOnceItIsClosed() throws Exception {
        long memory = buffer(counting(64));
        Class<?> arenas = Class.forName("java.lang.foreign.Arena");
        ByteBuffer host;
        try (AutoCloseable arena = (AutoCloseable) arenas.getMethod("ofShared").invoke(null)) {
            Object segment = arenas.getMethod("allocate", long.class).invoke(arena, 64L);
            host = (ByteBuffer) Class.forName("java.lang.foreign.MemorySegment")
                    .getMethod("asByteBuffer")
                    .invoke(segment);
            ok(read(memory, 64, host));
            assertEquals(counting(64), host);
        }
        refused(() -> read(memory, 64, host), "clEnqueueReadBuffer", "closed");
        refused(() -> write(memory, 64, host), "clEnqueueWriteBuffer", "closed");
    }
}
