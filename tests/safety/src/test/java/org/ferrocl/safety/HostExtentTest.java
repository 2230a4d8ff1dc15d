package org.ferrocl.safety;

import static org.ferrocl.safety.Bytes.noise;
import static org.ferrocl.safety.Bytes.zeros;
import static org.ferrocl.safety.Route.PAGE;
import static org.ferrocl.safety.Route.RGBA;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLImage2d;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLMemory.Mem;
import java.io.IOException;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A transfer touches no host memory but its buffer's. */
class HostExtentTest extends OnDevice {
    @ParameterizedTest
    @EnumSource
    void aBufferAtItsEndMovesWhole(Route route) {
        for (Function<ByteBuffer, Buffer> view : Bytes.VIEWS) {
            CLMemory<?> memory = route.create(context, PAGE);
            ByteBuffer target = zeros(2 * PAGE);

            route.write(queue, memory, atEnd(view.apply(noise(PAGE))));
            route.read(queue, memory, atEnd(view.apply(target.slice(0, PAGE))));

            assertEquals(noise(PAGE), target.slice(0, PAGE));
            assertEquals(zeros(PAGE), target.slice(PAGE, PAGE));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"BUFFER", "IMAGE_2D", "IMAGE_3D"})
    void aBufferAtItsEndIsCopiedWholeAtCreation(Route route) {
        for (Function<ByteBuffer, Buffer> view : Bytes.VIEWS) {
            CLMemory<?> memory = route.create(context, PAGE, atEnd(view.apply(noise(PAGE))), Mem.COPY_BUFFER);
            assertEquals(noise(PAGE), route.contents(queue, memory, PAGE));
        }
    }

    private static Buffer atEnd(Buffer buffer) {
        return buffer.position(buffer.limit());
    }

    @ParameterizedTest
    @EnumSource
    void aPositionThatWouldOverrunIsRefused(Route route) {
        CLMemory<?> memory = route.create(context, PAGE);
        route.write(queue, memory, noise(PAGE));
        for (Function<ByteBuffer, Buffer> view : Bytes.VIEWS) {
            ByteBuffer around = zeros(2 * PAGE);
            Buffer host = view.apply(around.slice(0, PAGE)).position(48);
            String[] mentions = {"48", Integer.toString(host.limit()), "rewind()"};

            refused(() -> route.read(queue, memory, host), mentions);
            refused(() -> route.write(queue, memory, host), mentions);
            refused(() -> route.create(context, PAGE, host, Mem.COPY_BUFFER), mentions);

            assertEquals(zeros(2 * PAGE), around);
        }
        assertEquals(noise(PAGE), route.contents(queue, memory, PAGE));
    }

    @ParameterizedTest
    @EnumSource(names = {"RECT_2D", "RECT_3D", "IMAGE_2D", "IMAGE_3D"})
    void aRegionLargerThanTheHostBufferIsRefused(Route route) {
        CLMemory<?> memory = route.create(context, PAGE);
        route.write(queue, memory, noise(PAGE));
        for (Function<ByteBuffer, Buffer> view : Bytes.VIEWS) {
            ByteBuffer around = zeros(PAGE);
            Buffer host = view.apply(around.slice(0, PAGE - 8));

            refused(() -> route.read(queue, memory, host), "4096", "4088");
            refused(() -> route.write(queue, memory, host), "4096", "4088");

            assertEquals(zeros(PAGE), around);
        }
        assertEquals(noise(PAGE), route.contents(queue, memory, PAGE));
    }

    @ParameterizedTest
    @EnumSource(names = {"IMAGE_2D", "IMAGE_3D"})
    void anImageLargerThanItsSourceIsRefused(Route route) {
        refused(() -> route.create(context, PAGE, zeros(64), Mem.COPY_BUFFER), "4096", "64");
        refused(() -> route.create(context, PAGE, zeros(64), Mem.USE_BUFFER), "4096", "64");
    }

    @Test
    void hostOriginsAndPitchesCountTowardsTheExtent() {
        CLBuffer<ByteBuffer> buffer = context.createByteBuffer(PAGE);
        CLImage2d<ByteBuffer> image = context.createImage2d(zeros(PAGE), 32, 32, RGBA);

        refused(() -> queue.putReadBufferRect(buffer, 0, 0, 1, 0, 64, 64, true, null, null), "4097");
        refused(() -> queue.putReadBufferRect(buffer, 0, 0, -1, 0, 64, 1, true, null, null));
        refused(() -> queue.putReadBufferRect(buffer, 0, 0, 0, 0, 8, 3, 0L, 0L, 1L << 63, 0L, true, null, null));
        refused(() -> queue.putReadBufferRect(buffer, 0, 0, 0, 0, 8, 3, 1L << 63, 0L, 0L, 0L, true, null, null));
        refused(() -> queue.putReadImage(image, 256, 0, 0, 32, 32, true), "8064");
    }

    @Test
    void aPitchShorterThanARowIsRefused() {
        refused(() -> context.createImage2d(zeros(PAGE), 8, 8, 4, RGBA, Mem.COPY_BUFFER), "pitch");
        refused(() -> context.createImage3d(zeros(PAGE), 8, 8, 2, 32, 64, RGBA, Mem.COPY_BUFFER), "pitch");
    }

    @ParameterizedTest
    @EnumSource
    void aReadOnlyBufferIsASourceButNoTarget(Route route) {
        for (Function<ByteBuffer, Buffer> view : Bytes.VIEWS) {
            CLMemory<?> memory = route.create(context, PAGE);
            ByteBuffer target = zeros(PAGE);

            route.write(queue, memory, view.apply(noise(PAGE).asReadOnlyBuffer()));
            refused(() -> route.read(queue, memory, view.apply(target.asReadOnlyBuffer())), "read-only");

            assertEquals(zeros(PAGE), target);
            assertEquals(noise(PAGE), route.contents(queue, memory, PAGE));
        }
    }

    @ParameterizedTest
    @EnumSource
    void anObjectOverAReadOnlyFileIsReadButNotWritten(Route route, @TempDir Path folder) throws IOException {
        byte[] bytes = new byte[PAGE];
        noise(PAGE).get(bytes);
        try (FileChannel file = FileChannel.open(Files.write(folder.resolve("data"), bytes))) {
            CLMemory<?> memory =
                    route.create(context, PAGE, file.map(FileChannel.MapMode.READ_ONLY, 0, PAGE), Mem.USE_BUFFER);

            refused(() -> route.write(queue, memory, zeros(PAGE)), "read-only");
            refused(() -> route.map(queue, memory, CLMemory.Map.WRITE), "read-only");
            if (route == Route.BUFFER) {
                refused(() -> queue.putCopyBuffer(context.createByteBuffer(PAGE), (CLBuffer<?>) memory), "read-only");
                route.write(queue, memory, true, null, null); // Onto itself, as programs do by habit.
            }

            assertEquals(noise(PAGE), route.contents(queue, memory, PAGE));
        }
    }

    @Test
    void aViewOfHeapMemoryMovesOnlyTheRangeAskedFor() {
        CLBuffer<?> buffer = context.createBuffer(16);
        IntBuffer source = ByteBuffer.allocate(32).asIntBuffer().put(new int[] {0, 1, 2, 3, 4, 5, 6, 7});
        IntBuffer target = ByteBuffer.allocate(24).asIntBuffer().put(new int[] {9, 9, 9, 9, 9, 9});

        queue.putWriteBuffer(buffer, 0, 16, source.position(3), false);
        queue.putReadBuffer(buffer, 4, 12, target.position(1), false);
        refused(() -> queue.putReadBuffer(buffer, 0, 16, target.position(3), true), "16", "12");

        assertEquals(IntBuffer.wrap(new int[] {9, 4, 5, 6, 9, 9}), target.rewind());
    }

    @Test
    void sizesThatPassAnIntAreRefused() {
        String limit = Integer.toString(Integer.MAX_VALUE);
        refused(RuntimeException.class, () -> context.createShortBuffer(1 << 30), limit);
        refused(RuntimeException.class, () -> context.createIntBuffer((1 << 30) + 4), limit);
        refused(RuntimeException.class, () -> context.createFloatBuffer((1 << 30) + 4), limit);
        refused(RuntimeException.class, () -> context.createLongBuffer((1 << 29) + 4), limit);
        refused(RuntimeException.class, () -> context.createDoubleBuffer((1 << 29) + 4), limit);
        refused(RuntimeException.class, () -> context.createFloatBuffer(64).createSubBuffer(0, (1 << 30) + 4));
        refused(() -> queue.putMapBuffer(cell(), CLMemory.Map.READ, 0, (4L << 30) + PAGE, true), limit);
    }
}
