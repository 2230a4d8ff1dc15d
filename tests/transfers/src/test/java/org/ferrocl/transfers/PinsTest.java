package org.ferrocl.transfers;

import static org.ferrocl.transfers.Rig.MIB;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLImage2d;
import com.jogamp.opencl.CLImageFormat;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLUserEvent;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.ferrocl.Diagnostics;
import org.ferrocl.NativeMemory;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.Fork;
import org.ferrocl.testing.Jdks;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PinsTest extends OnRig {
    private static final int SIZE = 2 * MIB + 12;

    private CLBuffer<ByteBuffer> pinned() {
        CLBuffer<ByteBuffer> buffer = rig.reuse(rig.context.createByteBuffer(SIZE));
        assertEquals(SIZE, Diagnostics.pinnedBytes());
        return buffer;
    }

    @Test
    void aBufferIsPinnedOnReuseAndUntilItsRelease() {
        CLBuffer<ByteBuffer> buffer = rig.context.createByteBuffer(SIZE);
        rig.checkBothWays(buffer, 1);
        assertEquals(0, Diagnostics.pins());
        rig.checkBothWays(buffer, 2);
        assertEquals(SIZE, rig.context.getLiveObjects().pinnedBytes());

        ByteBuffer host = buffer.getBuffer();
        buffer.release();
        assertEquals(0, Diagnostics.pins());
        assertArrayEquals(Rig.noise(SIZE, ~2), Rig.bytes(host));
    }

    @Test
    void aViewOfASlicePinsItsWholeRootInPlace() {
        assumeTestDriver();
        ByteBuffer root = Rig.direct(3 * MIB);
        rig.reuse(rig.reuse(rig.context.createBuffer(root.slice(64, 2 * MIB).asFloatBuffer())));
        assertEquals(List.of(new TestDriver.Range(NativeMemory.address(root), 3 * MIB)), TestDriver.hostRanges());
        assertEquals(2 * MIB, TestDriver.deviceBytes());
    }

    @Test
    void oneHostBufferHasOnePinUntilItsLastUserGoes() {
        CLBuffer<ByteBuffer> first = pinned();
        try (Rig other = new Rig()) {
            CLBuffer<ByteBuffer> second = other.reuse(other.context.createBuffer(first.getBuffer()));
            first.release();
            assertEquals(1, Diagnostics.pins());
            other.checkBothWays(second, 1);

            rig.close();
            assertEquals(0, Diagnostics.pins());
            other.checkBothWays(other.reuse(second), 2);
            assertEquals(1, Diagnostics.pins());
        }
    }

    @Test
    void aPinKeepsNoReplacedBufferAlive() {
        CLBuffer<ByteBuffer> buffer = pinned();
        WeakReference<ByteBuffer> old = new WeakReference<>(buffer.getBuffer());
        buffer.use(Rig.direct(SIZE));
        Eventually.collected(old);
        Eventually.holds("it is unpinned", () -> Diagnostics.pins() == 0);
        rig.checkBothWays(rig.reuse(buffer), 1);
    }

    @Test
    void imagesArePinnedToo() {
        CLImageFormat format =
                new CLImageFormat(CLImageFormat.ChannelOrder.RGBA, CLImageFormat.ChannelType.UNSIGNED_INT8);
        CLImage2d<ByteBuffer> image = rig.context.createImage2d(Rig.direct(4 * MIB), 1024, 1024, format);
        for (int round = 0; round < 3; round++) {
            byte[] pixels = Rig.noise(4 * MIB, round);
            image.getBuffer().put(0, pixels);
            rig.queue.putWriteImage(image, true);
            image.getBuffer().put(0, new byte[4 * MIB]);
            rig.queue.putReadImage(image, true);
            assertArrayEquals(pixels, Rig.bytes(image.getBuffer()));
        }
        assertEquals(4 * MIB, Diagnostics.pinnedBytes());
    }

    @ParameterizedTest
    @CsvSource({"8, cleaner", "17, cleaner", "25, cleaner", "25, arena", "17, native"})
    void memoryThatIsFreedByHandLeavesNoStalePin(int jdk, String kind) {
        // Not an argument, for which the launcher of JDK 8 itself earns a JNI warning.
        Fork.of(FreedByHand.class).options("-Dkind=" + kind).jdk(Jdks.home(jdk)).succeed();
    }

    @Test
    void aFileMappingIsNotPinned(@TempDir Path folder) throws IOException {
        byte[] data = Rig.noise(SIZE, 1);
        try (FileChannel file = FileChannel.open(Files.write(folder.resolve("data"), data))) {
            CLBuffer<?> buffer = rig.reuse(rig.context.createBuffer(file.map(FileChannel.MapMode.READ_ONLY, 0, SIZE)));
            assertEquals(0, Diagnostics.pins());
            assertArrayEquals(data, rig.contents(buffer));
        }
    }

    @Test
    void memoryThatTheDriverUsesAsStorageIsLeftToIt() {
        CLBuffer<ByteBuffer> buffer = pinned();
        rig.context.createBuffer(buffer.getBuffer(), Mem.USE_BUFFER);
        rig.checkBothWays(rig.reuse(buffer), 1);
        assertEquals(0, Diagnostics.pins());
    }

    @Test
    void aSmallWriteIsDoneWithPinnedMemoryWhenItReturns() {
        CLBuffer<ByteBuffer> buffer = pinned();
        byte[] data = Rig.noise(64 << 10, 1);
        CLUserEvent gate = CLUserEvent.create(rig.context);
        buffer.getBuffer().put(0, data);
        rig.queue.putWriteBuffer(buffer, 0, data.length, buffer.getBuffer(), false, new CLEventList(gate), null);
        buffer.getBuffer().put(0, new byte[data.length]);
        gate.setComplete();
        assertArrayEquals(data, Arrays.copyOf(rig.contents(buffer), data.length));
    }

    @Test
    void aSmallWriteStillSeesWhatAnEarlierReadBrings() {
        CLBuffer<ByteBuffer> buffer = pinned();
        byte[] data = Rig.noise(64 << 10, 1);
        CLBuffer<?> source = rig.context.createBuffer(data.length);
        CLBuffer<?> target = rig.context.createBuffer(data.length);
        CLUserEvent gate = CLUserEvent.create(rig.context);
        rig.queue
                .putWriteBuffer(source, 0, data.length, data)
                .putReadBuffer(source, 0, data.length, buffer.getBuffer(), false, new CLEventList(gate), null)
                .putWriteBuffer(target, 0, data.length, buffer.getBuffer(), false);
        gate.setComplete();
        assertArrayEquals(data, rig.contents(target));
    }

    @Test
    void aPinThatFailsIsNotNoticed() {
        assumeTestDriver();
        CLBuffer<ByteBuffer> buffer = rig.context.createByteBuffer(SIZE);
        TestDriver.fail("clCreateBuffer", -4);
        try {
            rig.checkBothWays(rig.reuse(buffer), 1);
            assertTrue(TestDriver.failed().contains("clCreateBuffer"));
            assertEquals(0, Diagnostics.pins());
        } finally {
            TestDriver.reset();
        }
    }

    @Test
    void pinsStopAtTheLimit() {
        assertEquals(
                "2", Fork.of(ThreeBuffers.class).env("FERROCL_PIN_LIMIT", "5").succeed());
    }

    @Test
    void nothingIsPinnedForACpu() {
        Fork onCpu = Fork.of(ThreeBuffers.class).env("FERROCL_TEST_DRIVER", "").env("FERROCL_DEVICE", "cpu");
        assertEquals("0", onCpu.succeed());
    }

    /** Prints how many of three reused buffers are pinned. */
    static final class ThreeBuffers {
        private ThreeBuffers() {}

        public static void main(String[] arguments) {
            try (Rig rig = new Rig()) {
                for (int i = 0; i < 3; i++) {
                    rig.checkBothWays(rig.reuse(rig.context.createByteBuffer(SIZE)), i);
                }
                System.out.print(Diagnostics.pins());
            }
        }
    }
}
