package org.ferrocl.jocl;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLEvent.CommandType;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLException;
import com.jogamp.opencl.CLImage;
import com.jogamp.opencl.CLImage2d;
import com.jogamp.opencl.CLImage3d;
import com.jogamp.opencl.CLImageFormat;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLUserEvent;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Every command on images, by the pixels that it moves. The images are 8 by 6, and 4 deep, of 4-byte pixels. */
class ImageCommandsTest extends OnDevice {
    private static final int ROW = 8 * 4;
    private static final int SLICE = 6 * ROW;
    private static final int SIZE = 4 * SLICE;
    private static final byte[] IMAGE = noise(SIZE, 1);
    private static final byte[] HOST = noise(SIZE, 2);
    private static final byte[] OTHER = noise(SIZE, 3);

    private final ByteBuffer host = direct(SIZE);
    private final CLImage2d<ByteBuffer> flat = context.createImage2d(host, 8, 6, RGBA8);
    private final CLImage3d<ByteBuffer> deep = context.createImage3d(host, 8, 6, 4, RGBA8);
    private final CLImage2d<?> otherFlat = context.createImage2d(direct(OTHER), 8, 6, RGBA8, CLMemory.Mem.COPY_BUFFER);
    private final CLImage3d<?> otherDeep =
            context.createImage3d(direct(OTHER), 8, 6, 4, RGBA8, CLMemory.Mem.COPY_BUFFER);
    private final CLBuffer<?> buffer = context.createBuffer(SIZE);
    private ByteBuffer mapped;

    private void reset() {
        queue.putWriteImage(flat.cloneWith(direct(IMAGE)), true)
                .putWriteImage(deep.cloneWith(direct(IMAGE)), true)
                .putWriteBuffer(buffer.cloneWith(direct(HOST)), true);
        host.put(0, HOST);
    }

    private static Box pixel(byte[] image, int x, int y, int z) {
        return new Box(image, 4 * x, y, z, ROW, SLICE);
    }

    private static Box linear(int offset, int rowPitch, int slicePitch) {
        return new Box(HOST, offset, 0, 0, rowPitch, slicePitch);
    }

    private Overloads leaveInFlat(CommandType type, byte[] expected) {
        return overloads(type, this::reset, () -> {
            ByteBuffer pixels = direct(SLICE);
            queue.putReadImage(flat.cloneWith(pixels), true);
            assertArrayEquals(Arrays.copyOf(expected, SLICE), bytesOf(pixels));
        });
    }

    private Overloads leaveInDeep(CommandType type, byte[] expected) {
        return overloads(type, this::reset, () -> {
            ByteBuffer pixels = direct(SIZE);
            queue.putReadImage(deep.cloneWith(pixels), true);
            assertArrayEquals(expected, bytesOf(pixels));
        });
    }

    private Overloads leaveOnHost(byte[] expected) {
        return overloads(CommandType.READ_IMAGE, this::reset, () -> assertArrayEquals(expected, bytesOf(host)));
    }

    private Overloads leaveInBuffer(byte[] expected) {
        return overloads(null, this::reset, () -> assertArrayEquals(expected, contentsOf(buffer)));
    }

    @Test
    void write() {
        CommandType type = CommandType.WRITE_IMAGE;
        leaveInFlat(type, HOST)
                .plain(() -> queue.putWriteImage(flat, true))
                .withEvent(e -> queue.putWriteImage(flat, false, e))
                .withCondition((c, e) -> queue.putWriteImage(flat, false, c, e));
        leaveInFlat(type, pixel(IMAGE, 1, 2, 0).after(linear(0, 24, 0), 20, 3, 1))
                .plain(() -> queue.putWriteImage(flat, 24, 1, 2, 5, 3, true))
                .withCondition((c, e) -> queue.putWriteImage(flat, 24, 1, 2, 5, 3, false, c, e));
        leaveInDeep(type, HOST)
                .plain(() -> queue.putWriteImage(deep, true))
                .withEvent(e -> queue.putWriteImage(deep, false, e))
                .withCondition((c, e) -> queue.putWriteImage(deep, false, c, e));
        leaveInDeep(type, pixel(IMAGE, 3, 2, 1).after(linear(0, 24, 120), 20, 4, 3))
                .plain(() -> queue.putWriteImage(deep, 24, 120, 3, 2, 1, 5, 4, 3, true))
                .withCondition((c, e) -> queue.putWriteImage(deep, 24, 120, 3, 2, 1, 5, 4, 3, false, c, e));
    }

    @Test
    void read() {
        leaveOnHost(linear(0, ROW, 0).after(pixel(IMAGE, 0, 0, 0), ROW, 6, 1))
                .plain(() -> queue.putReadImage(flat, true))
                .withEvent(e -> queue.putReadImage(flat, false, e))
                .withCondition((c, e) -> queue.putReadImage(flat, false, c, e));
        leaveOnHost(linear(0, 24, 0).after(pixel(IMAGE, 1, 2, 0), 20, 3, 1))
                .plain(() -> queue.putReadImage(flat, 24, 1, 2, 5, 3, true))
                .withCondition((c, e) -> queue.putReadImage(flat, 24, 1, 2, 5, 3, false, c, e));
        leaveOnHost(IMAGE)
                .plain(() -> queue.putReadImage(deep, true))
                .withEvent(e -> queue.putReadImage(deep, false, e))
                .withCondition((c, e) -> queue.putReadImage(deep, false, c, e));
        leaveOnHost(linear(0, 24, 120).after(pixel(IMAGE, 3, 2, 1), 20, 4, 3))
                .plain(() -> queue.putReadImage(deep, 24, 120, 3, 2, 1, 5, 4, 3, true))
                .withCondition((c, e) -> queue.putReadImage(deep, 24, 120, 3, 2, 1, 5, 4, 3, false, c, e));
    }

    @Test
    void copy() {
        CommandType type = CommandType.COPY_IMAGE;
        leaveInFlat(type, OTHER)
                .plain(() -> queue.putCopyImage(otherFlat, flat))
                .withEvent(e -> queue.putCopyImage(otherFlat, flat, e))
                .withCondition((c, e) -> queue.putCopyImage(otherFlat, flat, c, e));
        leaveInFlat(type, pixel(IMAGE, 3, 0, 0).after(pixel(OTHER, 1, 2, 0), 20, 4, 1))
                .plain(() -> queue.putCopyImage(otherFlat, flat, 1, 2, 3, 0, 5, 4))
                .withCondition((c, e) -> queue.putCopyImage(otherFlat, flat, 1, 2, 3, 0, 5, 4, c, e));
        leaveInDeep(type, OTHER)
                .plain(() -> queue.putCopyImage(otherDeep, deep))
                .withEvent(e -> queue.putCopyImage(otherDeep, deep, e))
                .withCondition((c, e) -> queue.putCopyImage(otherDeep, deep, c, e));
        leaveInDeep(type, pixel(IMAGE, 3, 1, 0).after(pixel(OTHER, 0, 2, 1), 20, 4, 3))
                .plain(() -> queue.putCopyImage(otherDeep, deep, 0, 2, 1, 3, 1, 0, 5, 4, 3))
                .withCondition((c, e) -> queue.putCopyImage(otherDeep, deep, 0, 2, 1, 3, 1, 0, 5, 4, 3, c, e));
    }

    @Test
    void copyFromBuffer() {
        leaveInFlat(null, HOST)
                .plain(() -> queue.putCopyBufferToImage(buffer, flat))
                .withEvent(e -> queue.putCopyBufferToImage(buffer, flat, e))
                .withCondition((c, e) -> queue.putCopyBufferToImage(buffer, flat, c, e));
        leaveInFlat(null, pixel(IMAGE, 1, 2, 0).after(linear(16, 20, 0), 20, 3, 1))
                .plain(() -> queue.putCopyBufferToImage(buffer, flat, 16, 1, 2, 5, 3))
                .withCondition((c, e) -> queue.putCopyBufferToImage(buffer, flat, 16, 1, 2, 5, 3, c, e));
        leaveInDeep(null, HOST)
                .plain(() -> queue.putCopyBufferToImage(buffer, deep))
                .withEvent(e -> queue.putCopyBufferToImage(buffer, deep, e))
                .withCondition((c, e) -> queue.putCopyBufferToImage(buffer, deep, c, e));
        leaveInDeep(null, pixel(IMAGE, 3, 2, 1).after(linear(16, 20, 80), 20, 4, 3))
                .plain(() -> queue.putCopyBufferToImage(buffer, deep, 16, 3, 2, 1, 5, 4, 3))
                .withCondition((c, e) -> queue.putCopyBufferToImage(buffer, deep, 16, 3, 2, 1, 5, 4, 3, c, e));
    }

    @Test
    void copyToBuffer() {
        leaveInBuffer(linear(0, ROW, 0).after(pixel(IMAGE, 0, 0, 0), ROW, 6, 1))
                .plain(() -> queue.putCopyImageToBuffer(flat, buffer))
                .withEvent(e -> queue.putCopyImageToBuffer(flat, buffer, e))
                .withCondition((c, e) -> queue.putCopyImageToBuffer(flat, buffer, c, e));
        leaveInBuffer(linear(16, 20, 0).after(pixel(IMAGE, 1, 2, 0), 20, 3, 1))
                .plain(() -> queue.putCopyImageToBuffer(flat, buffer, 1, 2, 5, 3, 16))
                .withCondition((c, e) -> queue.putCopyImageToBuffer(flat, buffer, 1, 2, 5, 3, 16, c, e));
        leaveInBuffer(IMAGE)
                .plain(() -> queue.putCopyImageToBuffer(deep, buffer))
                .withEvent(e -> queue.putCopyImageToBuffer(deep, buffer, e))
                .withCondition((c, e) -> queue.putCopyImageToBuffer(deep, buffer, c, e));
        leaveInBuffer(linear(16, 20, 80).after(pixel(IMAGE, 3, 2, 1), 20, 4, 3))
                .plain(() -> queue.putCopyImageToBuffer(deep, buffer, 3, 2, 1, 5, 4, 3, 16))
                .withCondition((c, e) -> queue.putCopyImageToBuffer(deep, buffer, 3, 2, 1, 5, 4, 3, 16, c, e));
    }

    /** A mapping runs from the region's first pixel to its last, with pitches that the driver chooses. */
    private Overloads mapping(CLImage<?> image, int x, int y, int z, int width, int height, int depth) {
        long[] row = {-1};
        long[] slice = {-1};
        CLMemory.Map read = CLMemory.Map.READ;
        queue.putUnmapMemory(
                image,
                image instanceof CLImage2d
                        ? queue.putMapImage(flat, read, x, y, width, height, true, null, null, row, slice)
                        : queue.putMapImage(deep, read, x, y, z, width, height, depth, true, null, null, row, slice));
        return overloads(CommandType.MAP_IMAGE, this::reset, () -> {
            Box seen = new Box(bytesOf(mapped), 0, 0, 0, (int) row[0], (int) slice[0]);
            assertEquals(4L * width + (height - 1) * row[0] + (depth - 1) * slice[0], seen.bytes().length);
            assertArrayEquals(seen.after(pixel(IMAGE, x, y, z), 4 * width, height, depth), seen.bytes());
            queue.putUnmapMemory(image, mapped).finish();
        });
    }

    @Test
    void map() {
        CLMemory.Map read = CLMemory.Map.READ;
        mapping(flat, 0, 0, 0, 8, 6, 1)
                .plain(() -> mapped = queue.putMapImage(flat, read, true))
                .withEvent(e -> mapped = queue.putMapImage(flat, read, false, e))
                .withCondition((c, e) -> mapped = queue.putMapImage(flat, read, false, c, e));
        mapping(flat, 1, 2, 0, 5, 3, 1)
                .plain(() -> mapped = queue.putMapImage(flat, read, 1, 2, 5, 3, true))
                .withCondition((c, e) -> mapped = queue.putMapImage(flat, read, 1, 2, 5, 3, false, c, e));
        mapping(deep, 0, 0, 0, 8, 6, 4)
                .plain(() -> mapped = queue.putMapImage(deep, read, true))
                .withEvent(e -> mapped = queue.putMapImage(deep, read, false, e))
                .withCondition((c, e) -> mapped = queue.putMapImage(deep, read, false, c, e));
        mapping(deep, 3, 2, 1, 5, 4, 3)
                .plain(() -> mapped = queue.putMapImage(deep, read, 3, 2, 1, 5, 4, 3, true))
                .withCondition((c, e) -> mapped = queue.putMapImage(deep, read, 3, 2, 1, 5, 4, 3, false, c, e));
    }

    @Test
    void writeThroughAMapping() {
        leaveInFlat(null, pixel(IMAGE, 1, 2, 0).after(pixel(OTHER, 0, 0, 0), 20, 1, 1))
                .plain(() -> {
                    ByteBuffer row = queue.putMapImage(flat, CLMemory.Map.WRITE, 1, 2, 5, 1, true);
                    queue.putUnmapMemory(flat, row.put(OTHER, 0, 20));
                });
    }

    @Test
    void fill() {
        byte[] expected = new byte[SIZE];
        for (int i = 0; i < SIZE; i++) {
            expected[i] = (byte) (1 + i % 4);
        }
        IntBuffer color = IntBuffer.wrap(new int[] {1, 2, 3, 4});
        leaveInFlat(null, expected).plain(() -> queue.putFillImage(flat, color));
        // The condition is met already, as NVIDIA's driver may wait for it inside the call.
        CLEventList met = new CLEventList(CLUserEvent.create(context).setComplete());
        leaveInDeep(CommandType.FILL_IMAGE, expected).withEvent(e -> queue.putFillImage(deep, color, met, e));
        assertRefused(IllegalArgumentException.class, () -> queue.putFillImage(flat, IntBuffer.allocate(3)), "four");
    }

    @Test
    void anImageDescribesItself() {
        assertEquals(
                List.of(8, 6, 4, 4),
                List.of(deep.getWidth(), deep.getHeight(), deep.getDepth(), deep.getElementSize()));
        assertEquals(RGBA8, flat.getFormat());
        List<CLImageFormat> formats = List.of(context.getSupportedImage2dFormats());
        assertEquals(1, Collections.frequency(formats, RGBA8));
        assertEquals(1, Collections.frequency(formats, formats.get(0)));
        assertTrue(List.of(context.getSupportedImage3dFormats(CLMemory.Mem.READ_ONLY))
                .contains(RGBA8));
        assertRefused(CLException.class, () -> context.createImage3d(8, 6, 0, RGBA8), "depth of 0");
    }
}
