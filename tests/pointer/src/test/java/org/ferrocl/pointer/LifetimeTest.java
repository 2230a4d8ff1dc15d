package org.ferrocl.pointer;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.bridj.Pointer;
import org.bridj.PointerIO;
import org.ferrocl.Host;
import org.ferrocl.NativeMemory;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.Fork;
import org.ferrocl.testing.Jdks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LifetimeTest {
    private final AtomicInteger releases = new AtomicInteger();

    private Pointer<Integer> watched() {
        AtomicInteger count = releases;
        return Pointer.allocateArray(PointerIO.getIntInstance(), 4, going -> count.incrementAndGet());
    }

    @ParameterizedTest
    @ValueSource(strings = {"allocated", "buffer", "address"})
    void everyUseOfEveryViewThrowsAfterRelease(String kind) {
        Pointer<Integer> other = Pointer.allocateInts(4);
        Pointer<Integer> first =
                switch (kind) {
                    case "allocated" -> Pointer.allocateInts(4);
                    case "buffer" -> Pointer.pointerToInts(other.getIntBuffer());
                    default -> Pointer.pointerToAddress(other.getPeer(), 16, other.getIO(), null);
                };
        Pointer<Short> view = first.next().order(BIG_ENDIAN).as(Short.class);
        Pointer<Pointer<Integer>> holder = Pointer.pointerToPointer(first);
        first.release();
        first.release();
        List<Consumer<Pointer<?>>> uses = List.of(
                p -> p.get(0),
                p -> p.setLong(0),
                p -> p.getInts(1),
                p -> p.setFloats(new float[1]),
                p -> p.getByteBuffer(1),
                p -> p.copyBytesTo(other, 1),
                p -> other.copyBytesTo(p, 1),
                p -> p.clearBytes(1),
                Pointer::getCString,
                p -> p.host(false));
        for (Pointer<?> pointer : List.of(first, view, holder.get())) {
            for (Consumer<Pointer<?>> use : uses) {
                String message = assertThrows(IllegalStateException.class, () -> use.accept(pointer))
                        .getMessage();
                assertTrue(message.contains("has been released"), message);
            }
        }
        CompletableFuture.runAsync(() -> assertThrows(IllegalStateException.class, first::get))
                .join();
        assertEquals(0, other.get());
    }

    @Test
    void whateverReachesTheMemoryKeepsItFromTheCollector() {
        List<Object> keepers = new ArrayList<>(List.of(
                watched().next().as(Byte.class),
                watched().getIntBuffer().slice(),
                Pointer.pointerToPointer(watched()),
                watched().host(false)));
        watched();
        for (int gone = 1; gone <= 5; gone++) {
            int expected = gone;
            Eventually.afterCollection("one more is released", () -> releases.get() >= expected);
            assertEquals(expected, releases.get());
            if (!keepers.isEmpty()) {
                keepers.remove(0);
            }
        }
    }

    @Test
    void aViewKeepsTheFirstPointerReachable() {
        Pointer<Integer> view = watched();
        WeakReference<Pointer<?>> first = new WeakReference<>(view);
        view = view.next();
        Eventually.collected(new WeakReference<>(new Object()));
        first.get().release();
        assertThrows(IllegalStateException.class, view::get);
    }

    @Test
    void anNioViewOutlivesTheRelease() {
        // Large enough that freeing it would unmap it.
        Pointer<Integer> pointer = Pointer.allocateInts(16 << 20).setInt(42);
        IntBuffer view = pointer.getIntBuffer();
        pointer.release();
        Eventually.collected(new WeakReference<>(new Object()));
        assertEquals(42, view.get(0));
    }

    @Test
    void smallMemoryThatACommandMayUseIsNotReused() {
        Pointer<Integer> pointer = Pointer.allocateInts(4);
        Host host = pointer.host(false);
        pointer.release();
        for (int i = 0; i < 100; i++) {
            assertNotEquals(pointer.getPeer(), Pointer.allocateInts(4).getPeer());
        }
        assertEquals(16, host.length());
    }

    @Test
    void releasersAllRunAtOnceEvenIfOneThrowsOrTheMemoryIsShared() {
        Pointer<Integer> pointer = watched().withReleaser(going -> {
            throw new ArithmeticException();
        });
        CompletableFuture.runAsync(pointer::get).join();
        assertThrows(ArithmeticException.class, pointer::release);
        assertEquals(1, releases.get());
        assertThrows(IllegalStateException.class, pointer::get);
    }

    @ParameterizedTest
    @ValueSource(strings = {"allocated", "large", "address"})
    void anAccessThatRacesWithReleaseCompletesOrThrows(String kind) {
        Fork.of(Race.class, kind).options("-XX:TieredStopAtLevel=4", "-Xmx64m").succeed();
    }

    @ParameterizedTest
    @ValueSource(strings = {"released", "shared", "dropped"})
    @EnabledOnOs(OS.LINUX)
    void memoryDoesNotPileUp(String fate) {
        // Memory that one thread uses and releases must not need the collector.
        Fork.of(Churn.class, fate)
                .options("-Xmx64m", fate.equals("released") ? "-XX:+DisableExplicitGC" : "-XX:-DisableExplicitGC")
                .succeed();
    }

    @ParameterizedTest
    @ValueSource(strings = {"released", "dropped"})
    @EnabledOnOs(OS.LINUX)
    void smallMemoryDoesNotPileUp(String fate) {
        Fork.of(SmallChurn.class, fate).options("-Xmx64m").succeed();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void needsNoOpenCL() {
        assertEquals(
                "42 false",
                Fork.of(WithoutOpenCL.class)
                        .env("FERROCL_OPENCL", "missing")
                        .succeed()
                        .strip());
    }

    @Test
    void aClosedArenaIsNotTouched() {
        String output = Fork.of(ClosedArena.class).jdk(Jdks.home(25)).succeed();
        assertTrue(output.contains("arena has been closed"), output);
    }

    /** Freeing a block of this size unmaps it, so a late access would kill the JVM. */
    static final class Race {
        private static final int BYTES = 33 << 20;
        private static final int THREADS = 3;

        public static void main(String[] args) throws Exception {
            ExecutorService pool = Executors.newFixedThreadPool(THREADS);
            try {
                for (int round = 0; round < 60; round++) {
                    Pointer<?> pointer =
                            switch (args[0]) {
                                case "allocated" -> Pointer.allocateBytes(BYTES);
                                case "large" -> Pointer.allocateBytes((1 << 30) + 1);
                                default -> foreign();
                            };
                    pointer.clearBytesAtOffset(0, 4096, (byte) 1);
                    CountDownLatch running = new CountDownLatch(THREADS);
                    List<Future<?>> users = IntStream.range(0, THREADS)
                            .<Future<?>>mapToObj(i -> pool.submit(() -> use(pointer, i == 0, running)))
                            .toList();
                    running.await();
                    pointer.release();
                    for (Future<?> user : users) {
                        user.get();
                    }
                }
            } finally {
                pool.shutdownNow();
            }
        }

        private static Pointer<?> foreign() {
            long address = NativeMemory.allocate(BYTES);
            return Pointer.pointerToAddress(address, BYTES, going -> NativeMemory.free(address));
        }

        /** One thread moves blocks, and the others single bytes, as fast as they can. */
        private static void use(Pointer<?> pointer, boolean inBulk, CountDownLatch running) {
            assertThrows(IllegalStateException.class, () -> {
                for (int pass = 0; ; pass++) {
                    if (inBulk) {
                        pointer.copyBytesAtOffsetTo(0, pointer, 8192, 1 << 16);
                        assertEquals(1, pointer.getBytesAtOffset(8192, 1 << 16)[0]);
                    }
                    for (int i = 0; i < 4096 && !inBulk; i++) {
                        assertEquals(1, pointer.setByteAtOffset(i, (byte) 1).getByteAtOffset(4095 - i));
                    }
                    // Also makes a compiled loop look at the pointer again.
                    if (running.getCount() > 0 && pass == 0) {
                        running.countDown();
                    }
                }
            });
        }
    }

    /** Goes through 6 GiB of address space, and keeps each pointer that it releases. */
    static final class Churn {
        public static void main(String[] args) throws IOException {
            List<Pointer<?>> released = new ArrayList<>();
            CompletableFuture.runAsync(Pointer.allocateByte()::get).join();
            long before = mappedMebibytes();
            for (int round = 0; round < 96; round++) {
                Pointer<Byte> pointer = Pointer.allocateBytes(64 << 20).setInt(1);
                if (args[0].equals("shared")) {
                    CompletableFuture.runAsync(pointer::get).join();
                }
                if (!args[0].equals("dropped")) {
                    pointer.release();
                    released.add(pointer);
                }
                long grown = mappedMebibytes() - before;
                assertTrue(grown < 2048, grown + " MiB more with " + released.size() + " released");
            }
        }

        private static long mappedMebibytes() throws IOException {
            String status = Files.readString(Path.of("/proc/self/status"));
            return Long.parseLong(status.replaceAll("(?s).*VmSize:\\s*(\\d+) kB.*", "$1")) >> 10;
        }
    }

    /** Goes through 1 GiB, a page at a time. */
    static final class SmallChurn {
        public static void main(String[] args) throws IOException {
            long before = Churn.mappedMebibytes();
            for (int round = 0; round < 1 << 18; round++) {
                Pointer<Long> pointer = Pointer.allocateLongs(512);
                assertEquals(0, pointer.getLongAtIndex(round % 512));
                pointer.clearBytesAtOffset(0, 4096, (byte) 1);
                if (args[0].equals("released")) {
                    pointer.release();
                }
            }
            long grown = Churn.mappedMebibytes() - before;
            assertTrue(grown < 768, grown + " MiB more");
        }
    }

    static final class WithoutOpenCL {
        public static void main(String[] args) throws IOException {
            Pointer<Integer> pointer = Pointer.pointerToInts(42).clone();
            int value = pointer.getIntBuffer().get();
            pointer.release();
            System.out.println(
                    value + " " + Files.readString(Path.of("/proc/self/maps")).contains("libOpenCL"));
        }
    }

    @SuppressWarnings("try") // Reflection gives the arena no better type than AutoCloseable.
    static final class ClosedArena {
        public static void main(String[] args) throws Exception {
            Class<?> arenas = Class.forName("java.lang.foreign.Arena");
            Pointer<Float> pointer;
            try (AutoCloseable arena =
                    (AutoCloseable) arenas.getMethod("ofConfined").invoke(null)) {
                Object segment = arenas.getMethod("allocate", long.class).invoke(arena, 64L << 20);
                Object bytes = Class.forName("java.lang.foreign.MemorySegment")
                        .getMethod("asByteBuffer")
                        .invoke(segment);
                pointer = Pointer.pointerToFloats(((ByteBuffer) bytes).asFloatBuffer());
                assertEquals(2, pointer.setFloat(2).getFloat());
            }
            System.out.println(
                    assertThrows(IllegalStateException.class, pointer::get).getMessage());
        }
    }
}
