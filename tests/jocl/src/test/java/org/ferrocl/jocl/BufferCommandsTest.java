package org.ferrocl.jocl;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLEvent.CommandType;
import com.jogamp.opencl.CLMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Every command on buffers, by the bytes that it moves. */
class BufferCommandsTest extends OnDevice {
    private static final int SIZE = 1024;
    private static final byte[] DEVICE = noise(SIZE, 1);
    private static final byte[] HOST = noise(SIZE, 2);
    private static final byte[] OTHER = noise(SIZE, 3);

    private final CLBuffer<ByteBuffer> buffer = context.createByteBuffer(SIZE);
    private final CLBuffer<ByteBuffer> other = context.createByteBuffer(SIZE);
    private ByteBuffer mapped;

    private void reset() {
        queue.putWriteBuffer(buffer.cloneWith(direct(DEVICE)), true)
                .putWriteBuffer(other.cloneWith(direct(OTHER)), true);
        buffer.getBuffer().put(0, HOST);
    }

    private Overloads leaveOnDevice(CommandType type, byte[] expected) {
        return overloads(type, this::reset, () -> assertArrayEquals(expected, contentsOf(buffer)));
    }

    private Overloads leaveOnHost(CommandType type, byte[] expected) {
        return overloads(type, this::reset, () -> assertArrayEquals(expected, bytesOf(buffer.getBuffer())));
    }

    private static Box at(byte[] bytes, int offset) {
        return new Box(bytes, offset, 0, 0, 0, 0);
    }

    @Test
    void write() {
        leaveOnDevice(CommandType.WRITE_BUFFER, HOST)
                .plain(() -> queue.putWriteBuffer(buffer, true))
                .withEvent(e -> queue.putWriteBuffer(buffer, false, e))
                .withCondition((c, e) -> queue.putWriteBuffer(buffer, false, c, e));
    }

    @Test
    void read() {
        leaveOnHost(CommandType.READ_BUFFER, DEVICE)
                .plain(() -> queue.putReadBuffer(buffer, true))
                .withEvent(e -> queue.putReadBuffer(buffer, false, e))
                .withCondition((c, e) -> queue.putReadBuffer(buffer, false, c, e));
    }

    @Test
    void copy() {
        leaveOnDevice(null, OTHER).plain(() -> queue.putCopyBuffer(other, buffer));
        leaveOnDevice(null, at(DEVICE, 0).after(at(OTHER, 0), 10, 1, 1))
                .plain(() -> queue.putCopyBuffer(other, buffer, 10));
        leaveOnDevice(CommandType.COPY_BUFFER, at(DEVICE, 7).after(at(OTHER, 3), 10, 1, 1))
                .withEvent(e -> queue.putCopyBuffer(other, buffer, 3, 7, 10, e))
                .withCondition((c, e) -> queue.putCopyBuffer(other, buffer, 3, 7, 10, c, e))
                .withEvent(e -> queue.putCopyBuffer(other, buffer, 3L, 7L, 10, e))
                .withCondition((c, e) -> queue.putCopyBuffer(other, buffer, 3L, 7L, 10, c, e));
    }

    @Test
    void writeRectangles() {
        CommandType type = CommandType.WRITE_BUFFER_RECT;
        leaveOnDevice(type, new Box(DEVICE, 1, 2, 0, 5, 0).after(new Box(HOST, 3, 4, 0, 5, 0), 5, 6, 1))
                .withCondition((c, e) -> queue.putWriteBufferRect(buffer, 1, 2, 3, 4, 5, 6, false, c, e));
        leaveOnDevice(type, new Box(DEVICE, 1, 2, 0, 10, 0).after(new Box(HOST, 3, 4, 0, 12, 0), 5, 6, 1))
                .withCondition(
                        (c, e) -> queue.putWriteBufferRect(buffer, 1, 2, 3, 4, 5, 6, 10L, 0L, 12L, 0L, false, c, e));
        leaveOnDevice(type, new Box(DEVICE, 1, 2, 3, 7, 42).after(new Box(HOST, 4, 3, 1, 7, 42), 7, 6, 2))
                .withCondition((c, e) -> queue.putWriteBufferRect(buffer, 1, 2, 3, 4, 3, 1, 7, 6, 2, false, c, e));
        leaveOnDevice(type, new Box(DEVICE, 1, 2, 3, 10, 100).after(new Box(HOST, 4, 3, 1, 12, 120), 7, 6, 2))
                .withCondition((c, e) ->
                        queue.putWriteBufferRect(buffer, 1, 2, 3, 4, 3, 1, 7, 6, 2, 10L, 100L, 12L, 120L, false, c, e));
    }

    @Test
    void readRectangles() {
        CommandType type = CommandType.READ_BUFFER_RECT;
        leaveOnHost(type, new Box(HOST, 3, 4, 0, 5, 0).after(new Box(DEVICE, 1, 2, 0, 5, 0), 5, 6, 1))
                .withCondition((c, e) -> queue.putReadBufferRect(buffer, 1, 2, 3, 4, 5, 6, false, c, e));
        leaveOnHost(type, new Box(HOST, 3, 4, 0, 12, 0).after(new Box(DEVICE, 1, 2, 0, 10, 0), 5, 6, 1))
                .withCondition(
                        (c, e) -> queue.putReadBufferRect(buffer, 1, 2, 3, 4, 5, 6, 10L, 0L, 12L, 0L, false, c, e));
        leaveOnHost(type, new Box(HOST, 4, 3, 1, 7, 42).after(new Box(DEVICE, 1, 2, 3, 7, 42), 7, 6, 2))
                .withCondition((c, e) -> queue.putReadBufferRect(buffer, 1, 2, 3, 4, 3, 1, 7, 6, 2, false, c, e));
        leaveOnHost(type, new Box(HOST, 4, 3, 1, 12, 120).after(new Box(DEVICE, 1, 2, 3, 10, 100), 7, 6, 2))
                .withCondition((c, e) ->
                        queue.putReadBufferRect(buffer, 1, 2, 3, 4, 3, 1, 7, 6, 2, 10L, 100L, 12L, 120L, false, c, e));
    }

    @Test
    void copyRectangles() {
        CommandType type = CommandType.COPY_BUFFER_RECT;
        leaveOnDevice(type, new Box(DEVICE, 3, 4, 0, 5, 0).after(new Box(OTHER, 1, 2, 0, 5, 0), 5, 6, 1))
                .withCondition((c, e) -> queue.putCopyBufferRect(other, buffer, 1, 2, 3, 4, 5, 6, c, e));
        leaveOnDevice(type, new Box(DEVICE, 3, 4, 0, 12, 0).after(new Box(OTHER, 1, 2, 0, 10, 0), 5, 6, 1))
                .withCondition(
                        (c, e) -> queue.putCopyBufferRect(other, buffer, 1, 2, 3, 4, 5, 6, 10L, 0L, 12L, 0L, c, e));
        leaveOnDevice(type, new Box(DEVICE, 4, 3, 1, 7, 42).after(new Box(OTHER, 1, 2, 3, 7, 42), 7, 6, 2))
                .withCondition((c, e) -> queue.putCopyBufferRect(other, buffer, 1, 2, 3, 4, 3, 1, 7, 6, 2, c, e));
        leaveOnDevice(type, new Box(DEVICE, 4, 3, 1, 12, 120).after(new Box(OTHER, 1, 2, 3, 10, 100), 7, 6, 2))
                .withCondition((c, e) ->
                        queue.putCopyBufferRect(other, buffer, 1, 2, 3, 4, 3, 1, 7, 6, 2, 10L, 100L, 12L, 120L, c, e));
    }

    private Overloads mapping(byte[] expected) {
        return overloads(CommandType.MAP_BUFFER, this::reset, () -> {
            assertArrayEquals(expected, bytesOf(mapped));
            assertEquals(ByteOrder.nativeOrder(), mapped.order());
            assertEquals(1, buffer.getMapCount());
            queue.putUnmapMemory(buffer, mapped).finish();
        });
    }

    @Test
    void map() {
        mapping(DEVICE)
                .plain(() -> mapped = queue.putMapBuffer(buffer, CLMemory.Map.READ, true))
                .withEvent(e -> mapped = queue.putMapBuffer(buffer, CLMemory.Map.READ, false, e))
                .withCondition((c, e) -> mapped = queue.putMapBuffer(buffer, CLMemory.Map.READ_WRITE, false, c, e));
        mapping(Arrays.copyOfRange(DEVICE, 5, 25))
                .plain(() -> mapped = queue.putMapBuffer(buffer, CLMemory.Map.READ, 5, 20, true))
                .withCondition((c, e) -> mapped = queue.putMapBuffer(buffer, CLMemory.Map.READ, 5, 20, false, c, e));
    }

    @Test
    void unmapTakesTheMappingAtAnyPositionAndInAnyView() {
        Runnable fill = () -> {
            reset();
            mapped = queue.putMapBuffer(buffer, CLMemory.Map.WRITE, true).put(OTHER);
        };
        overloads(CommandType.UNMAP_MEM_OBJECT, fill, () -> {
                    assertArrayEquals(OTHER, contentsOf(buffer));
                    assertEquals(0, buffer.getMapCount());
                })
                .plain(() -> queue.putUnmapMemory(buffer, mapped))
                .withEvent(e -> queue.putUnmapMemory(
                        buffer, mapped.rewind().asIntBuffer().position(3), e))
                .withCondition((c, e) -> queue.putUnmapMemory(buffer, mapped, c, e));
    }

    @Test
    void writeRange() {
        ByteBuffer source = direct(OTHER).position(3);
        leaveOnDevice(CommandType.WRITE_BUFFER, at(DEVICE, 7).after(at(OTHER, 3), 10, 1, 1))
                .plain(() -> queue.putWriteBuffer(buffer, 7, 10, source, true))
                .plain(() -> queue.putWriteBuffer(buffer, 7, 10, ByteBuffer.wrap(OTHER, 3, 10), false))
                .withCondition((c, e) -> queue.putWriteBuffer(buffer, 7, 10, source, false, c, e));
        assertEquals(3, source.position());
    }

    @Test
    void readRange() {
        ByteBuffer target = buffer.getBuffer().duplicate().position(3);
        leaveOnHost(CommandType.READ_BUFFER, at(HOST, 3).after(at(DEVICE, 7), 10, 1, 1))
                .plain(() -> queue.putReadBuffer(buffer, 7, 10, target, true))
                .withCondition((c, e) -> queue.putReadBuffer(buffer, 7, 10, target, false, c, e));
    }

    @Test
    void fill() {
        byte[] expected = DEVICE.clone();
        for (int i = 8; i < 24; i += 4) {
            direct(4).putFloat(0, 1.5f).get(0, expected, i, 4);
        }
        FloatBuffer pattern = FloatBuffer.wrap(new float[] {1.5f});
        leaveOnDevice(CommandType.FILL_BUFFER, expected)
                .plain(() -> queue.putFillBuffer(buffer, pattern, 8, 16))
                .withCondition((c, e) -> queue.putFillBuffer(buffer, pattern, 8, 16, c, e));
        leaveOnDevice(null, new byte[SIZE]).plain(() -> queue.putFillBuffer(buffer, ByteBuffer.allocate(1)));
    }
}
