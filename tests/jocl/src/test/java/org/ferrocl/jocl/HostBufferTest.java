package org.ferrocl.jocl;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLException;
import com.jogamp.opencl.CLException.CLInvalidValueException;
import com.jogamp.opencl.CLImage2d;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLSubBuffer;
import com.jogamp.opencl.CLUserEvent;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.List;
import org.ferrocl.testing.Eventually;
import org.junit.jupiter.api.Test;

/** Which part of a host buffer is moved, and that nothing outside it ever is. */
class HostBufferTest extends OnDevice {
    private static final byte[] DATA = noise(64, 1);
    private static final Class<CLInvalidValueException> INVALID = CLInvalidValueException.class;

    /** Host buffers are cut from this, so that an overrun would show. */
    private final ByteBuffer arena = direct(8192);

    private void assertArenaHolds(int offset, int length) {
        byte[] expected = new byte[arena.capacity()];
        System.arraycopy(DATA, 0, expected, offset, length);
        assertArrayEquals(expected, bytesOf(arena));
    }

    @Test
    void aBufferThatWasNotRewoundMovesWhole() {
        ByteBuffer source = direct(64).put(DATA);
        CLBuffer<ByteBuffer> written = context.createBuffer(source);
        queue.putWriteBuffer(written, true);
        assertArrayEquals(DATA, contentsOf(written));
        assertArrayEquals(DATA, contentsOf(context.createBuffer(source, Mem.COPY_BUFFER)));
        assertEquals(64, source.position());

        queue.putReadBuffer(written.cloneWith(arena.slice(0, 64).asIntBuffer().position(16)), true);
        assertArenaHolds(0, 64);
    }

    @Test
    void soDoesAnImagesOrARectangles() {
        CLImage2d<ByteBuffer> image = context.createImage2d(direct(64).put(DATA), 4, 4, RGBA8, Mem.COPY_BUFFER);
        queue.putReadImage(image.cloneWith(arena.slice(0, 64).position(64)), true);
        assertArenaHolds(0, 64);
        arena.put(0, new byte[64]);
        queue.putReadBufferRect(
                onDevice(DATA).cloneWith(arena.slice(0, 64).position(64)), 0, 0, 0, 0, 8, 8, true, null, null);
        assertArenaHolds(0, 64);
    }

    @Test
    void aTransferStartsAtThePositionAndIsAsLongAsTheLimit() {
        queue.putReadBuffer(
                onDevice(DATA).cloneWith(arena.slice(0, 64).limit(16).position(4)), true);
        assertArenaHolds(4, 16);
    }

    @Test
    void aFlippedBufferThatWasReadToItsLimitStartsAgain() {
        queue.putReadBuffer(
                onDevice(DATA).cloneWith(arena.slice(0, 64).limit(16).position(16)), true);
        assertArenaHolds(0, 16);
    }

    @Test
    void aPositionThatWouldOverrunIsRefused() {
        ByteBuffer host = arena.slice(0, 64).position(48);
        String[] words = {"position 48", "limit 64", "rewind()"};
        CLBuffer<ByteBuffer> buffer = onDevice(DATA).cloneWith(host);
        assertRefused(INVALID, () -> queue.putReadBuffer(buffer, true), words);
        assertRefused(INVALID, () -> queue.putWriteBuffer(buffer, true), words);
        assertRefused(INVALID, () -> queue.putReadBufferRect(buffer, 0, 0, 0, 0, 8, 8, true, null, null), words);
        assertRefused(INVALID, () -> context.createBuffer(host, Mem.USE_BUFFER), words);
        assertRefused(INVALID, () -> queue.putReadImage(context.createImage2d(host, 4, 4, RGBA8), true), words);
        assertRefused(INVALID, () -> context.createImage2d(host, 4, 4, RGBA8, Mem.COPY_BUFFER), words);
        assertArenaHolds(0, 0);
    }

    @Test
    void aRegionLargerThanTheHostBufferIsRefused() {
        ByteBuffer host = arena.slice(0, 64);
        CLBuffer<?> buffer = onDevice(noise(4096, 2)).cloneWith(host);
        assertRefused(
                INVALID, () -> queue.putReadBufferRect(buffer, 0, 0, 0, 0, 64, 64, true, null, null), "4096", "64");
        assertRefused(
                INVALID, () -> queue.putReadImage(context.createImage2d(host, 32, 32, RGBA8), true), "4096", "64");
        assertRefused(
                INVALID, () -> queue.putWriteImage(context.createImage3d(host, 8, 8, 8, RGBA8), true), "2048", "64");
        assertRefused(
                CLException.class, () -> context.createImage2d(host, 32, 32, RGBA8, Mem.COPY_BUFFER), "4096", "64");
        assertArenaHolds(0, 0);
    }

    @Test
    void unusableHostBuffersAreRefused() {
        CLBuffer<?> buffer = onDevice(DATA);
        assertRefused(
                INVALID,
                () -> queue.putReadBuffer(buffer.cloneWith(arena.slice(0, 64).asReadOnlyBuffer()), true),
                "read-only");
        assertRefused(INVALID, () -> queue.putReadBuffer(buffer.cloneWith(arena), true), "8192", "64");
        assertRefused(INVALID, () -> queue.putReadBuffer(context.createBuffer(64), true), "no host buffer");
        assertRefused(
                IllegalArgumentException.class,
                () -> queue.putReadBuffer(buffer.cloneWith(ByteBuffer.allocate(64)), true),
                "direct");
        assertArenaHolds(0, 0);
    }

    @Test
    void aSubBufferSharesThatPartOfTheHostBuffer() {
        int offset = (int) context.getMaxMemBaseAddrAlign() / Float.SIZE;
        CLBuffer<FloatBuffer> whole = context.createFloatBuffer(offset + 8);
        whole.getBuffer().put(offset + 1, 2.5f).position(3);
        CLSubBuffer<FloatBuffer> part = whole.createSubBuffer(offset, 4);
        assertEquals(FloatBuffer.wrap(new float[] {0, 2.5f, 0, 0}), part.getBuffer());
        assertEquals(
                List.of(offset, 4 * offset, 4), List.of(part.getOffset(), part.getCLOffset(), part.getCLCapacity()));
        queue.putWriteBuffer(part, true);
        assertEquals(2.5f, direct(contentsOf(whole)).getFloat(4 * offset + 4));
        assertSame(whole, part.getParent());
        assertThrows(UnsupportedOperationException.class, () -> part.createSubBuffer(0, 1));
    }

    @Test
    void aDroppedHostBufferIsHeldUntilItsCommandEnds() {
        CLUserEvent gate = CLUserEvent.create(context);
        CLBuffer<ByteBuffer> buffer = context.createBuffer(direct(noise(1 << 20, 3)));
        WeakReference<ByteBuffer> host = new WeakReference<>(buffer.getBuffer());
        queue.putWriteBuffer(buffer, false, new CLEventList(gate), null);
        buffer.use(null);
        System.gc();
        assertNotNull(host.get());
        gate.setComplete();
        assertArrayEquals(noise(1 << 20, 3), contentsOf(buffer));
        Eventually.collected(host);
    }

    @Test
    void memoryThatIsUsedInPlaceIsHeldUntilTheRelease() {
        CLBuffer<ByteBuffer> buffer = context.createBuffer(direct(DATA), Mem.USE_BUFFER);
        WeakReference<ByteBuffer> host = new WeakReference<>(buffer.getBuffer());
        buffer.use(direct(64));
        System.gc();
        assertNotNull(host.get());
        assertArrayEquals(DATA, contentsOf(buffer));
        buffer.release();
        Eventually.collected(host);
    }

    @Test
    void aMappingIsEmptiedByTheReleaseAndNotBefore() {
        CLBuffer<?> buffer = onDevice(DATA);
        ByteBuffer mapped = queue.putMapBuffer(buffer, CLMemory.Map.READ, true);
        queue.putUnmapMemory(buffer, mapped).finish();
        assertEquals(64, mapped.capacity());
        buffer.release();
        assertThrows(IndexOutOfBoundsException.class, () -> mapped.get(0));
    }
}
