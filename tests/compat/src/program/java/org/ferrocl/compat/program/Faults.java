package org.ferrocl.compat.program;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLEvent.ExecutionStatus;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLImage2d;
import com.jogamp.opencl.CLImageFormat;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLUserEvent;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** The calls on which FerroCL differs from stock on purpose, as far as stock survives them. */
final class Faults {
    private final World w;
    private final CLContext c;
    private final CLCommandQueue q;
    private final Map<String, Callable<?>> probes = new LinkedHashMap<>();

    Faults(World world) {
        w = world;
        c = world.context;
        q = world.queue;
    }

    Map<String, Callable<?>> probes() {
        hostMemory();
        mappings();
        events();
        kernels();
        callbacks();
        return probes;
    }

    private static ByteBuffer counting(int size) {
        ByteBuffer bytes = World.direct(size);
        IntStream.range(0, size).forEach(i -> bytes.put(i, (byte) i));
        return bytes;
    }

    /** 64 bytes with memory to spare behind them, which stock can overrun without harm. */
    private static ByteBuffer roomy() {
        return counting(2 * World.BYTES).slice(0, 64);
    }

    private void hostMemory() {
        probes.put("buffer not rewound", () -> {
            CLBuffer<ByteBuffer> buffer = c.createBuffer(roomy());
            buffer.getBuffer().position(64);
            q.putWriteBuffer(buffer, true);
            return w.contents(buffer).get(1);
        });
        probes.put(
                "position in mid-buffer",
                () -> Calls.outcomeOf(() -> q.putWriteBuffer(w.buffer().cloneWith(roomy().position(8)), true)));
        probes.put(
                "read into a read-only buffer",
                () -> Calls.outcomeOf(() -> q.putReadBuffer(w.buffer().cloneWith(roomy().asReadOnlyBuffer()), true)));
        probes.put(
                "rectangle larger than the host buffer",
                () -> Calls.outcomeOf(() ->
                        q.putReadBufferRect(w.buffer().cloneWith(roomy()), 0, 0, 0, 0, 16, 16, true, null, null)));
        probes.put(
                "image larger than the host buffer",
                () -> Calls.outcomeOf(() -> q.putReadImage(w.flat().cloneWith(roomy()), true)));
        probes.put("size past 2 GiB", () -> c.createFloatBuffer((1 << 30) + 4).getCLSize());
        probes.put("2D rectangle with pitches", () -> {
            CLBuffer<ByteBuffer> twin =
                    c.createBuffer(counting(64), Mem.COPY_BUFFER).cloneWith(World.direct(64));
            q.putReadBufferRect(twin, 0, 0, 0, 0, 2, 2, 8L, 0L, 2L, 0L, true, null, null);
            return twin.getBuffer().get(2);
        });
        probes.put("doubled image formats", () -> {
            CLImageFormat[] formats = c.getSupportedImage2dFormats();
            return formats[0].toString().equals(formats[1].toString());
        });
    }

    private void mappings() {
        probes.put("image mapping", () -> {
            CLImage2d<?> image = c.createImage2d(counting(128), 4, 4, w.format, Mem.COPY_BUFFER);
            return q.putMapImage(image, CLMemory.Map.READ, true).get(9);
        });
        probes.put("unmap after a relative put", () -> {
            CLBuffer<?> buffer = c.createBuffer(64);
            ByteBuffer mapping =
                    q.putMapBuffer(buffer, CLMemory.Map.WRITE, true).put((byte) 1);
            return Calls.outcomeOf(() -> q.putUnmapMemory(buffer, mapping));
        });
        probes.put("mapping after release", () -> {
            CLBuffer<?> buffer = c.createBuffer(64);
            ByteBuffer mapping = q.putMapBuffer(buffer, CLMemory.Map.READ, true);
            q.putUnmapMemory(buffer, mapping).finish();
            buffer.release();
            return mapping.remaining();
        });
    }

    private void events() {
        probes.put("full event list", () -> {
            CLBuffer<ByteBuffer> buffer = c.createBuffer(counting(64), Mem.COPY_BUFFER);
            CLEventList full = new CLEventList(CLUserEvent.create(c).setComplete());
            String outcome = Calls.outcomeOf(() -> q.putWriteBuffer(buffer.cloneWith(World.direct(64)), true, full));
            return Calls.all(outcome.startsWith("throws"), w.contents(buffer).get(1));
        });
        probes.put("wait for part of a list", () -> {
            CLEventList events = new CLEventList(3);
            q.putMarker(events).putMarker(events).putMarker(events);
            return Calls.outcomeOf(() -> events.waitForEvents(0, 1));
        });
        probes.put("wait for a failed event", () -> {
            CLEventList events = new CLEventList(CLUserEvent.create(c).setStatus(ExecutionStatus.ERROR));
            return Calls.outcomeOf(events::waitForEvents);
        });
        probes.put(
                "empty condition",
                () -> Calls.outcomeOf(() -> q.putWriteBuffer(w.buffer(), true, new CLEventList(1), null)));
        probes.put("wait for an empty list", () -> Calls.outcomeOf(() -> q.putWaitForEvents(new CLEventList(1), true)));
    }

    private void kernels() {
        probes.put(
                "one-letter kernel name",
                () -> c.createProgram("kernel void k() {}")
                        .build()
                        .createCLKernels()
                        .keySet());
        probes.put(
                "source beyond ASCII",
                () -> c.createProgram("// déjà 漢字\nkernel void last() {}")
                        .build()
                        .isExecutable());
        probes.put(
                "int for a float parameter",
                () -> w.program.createCLKernel("narrow").setArg(2, 3).name);
        probes.put("division by zero", () -> 7 / Integer.parseInt("0"));
    }

    private void callbacks() {
        probes.put("listener that throws", () -> {
            CompletableFuture<Throwable> uncaught = new CompletableFuture<>();
            Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> uncaught.complete(thrown));
            CLUserEvent event = CLUserEvent.create(c);
            event.registerCallback((source, status) -> {
                throw new ArithmeticException();
            });
            return Calls.all(Calls.outcomeOf(event::setComplete), uncaught.isDone());
        });
    }
}
