package org.ferrocl.safety;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLResource;
import com.jogamp.opencl.CLUserEvent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Prints the time per operation among 10,000 and 100,000 live objects, which should be about the same. */
public final class Scaling {
    private static final int FEW = 10_000;
    private static final int MANY = 100_000;
    private static final int RUNS = 3;

    private final CLContext context = CLContext.create();
    private final CLCommandQueue queue = context.getMaxFlopsDevice().createCommandQueue();
    private final CLBuffer<ByteBuffer> buffer = context.createByteBuffer(64);

    /** The best time of each operation, in nanoseconds. */
    private final Map<String, Double> times = new LinkedHashMap<>();

    private int count;

    private Scaling() {}

    public static void main(String[] args) {
        System.out.printf("%-36s%10d%10d  ratio%n", "ns per operation, with live objects:", FEW, MANY);
        new Scaling().compareAll();
    }

    private void compareAll() {
        compare(() -> createAndRelease("buffer", () -> context.createBuffer(64)));
        compare(this::subBuffers);
        compare(() ->
                createAndRelease("event", () -> CLUserEvent.create(context).setComplete()));
        compare(this::releaseWithTheirContext);
        compare(this::commandsInFlight);
        context.release();
    }

    private void compare(Runnable scenario) {
        measure(scenario, FEW);
        Map<String, Double> few = measure(scenario, FEW);
        Map<String, Double> many = measure(scenario, MANY);
        few.forEach((name, time) -> System.out.printf(
                Locale.ROOT, "%-36s%10.0f%10.0f%7.2f%n", name, time, many.get(name), many.get(name) / time));
    }

    private Map<String, Double> measure(Runnable scenario, int objects) {
        count = objects;
        times.clear();
        for (int run = 0; run < RUNS; run++) {
            scenario.run();
        }
        return new LinkedHashMap<>(times);
    }

    private void createAndRelease(String kind, Supplier<CLResource> create) {
        List<CLResource> live = new ArrayList<>(count);
        time("create " + kind, () -> Stream.generate(create).limit(count).forEach(live::add));
        Collections.shuffle(live, new Random(1));
        time("release " + kind + ", in any order", () -> live.forEach(CLResource::release));
    }

    /** NVIDIA's driver searches all of a buffer's parts to free one, so there each parent gets a hundred. */
    private void subBuffers() {
        int parts = context.getMaxFlopsDevice().getVendor().contains("NVIDIA") ? 100 : count;
        List<CLBuffer<?>> parents = Stream.<CLBuffer<?>>generate(() -> context.createBuffer(64))
                .limit(count / parts)
                .toList();
        AtomicInteger made = new AtomicInteger();
        createAndRelease(
                "sub-buffer", () -> parents.get(made.getAndIncrement() / parts).createSubBuffer(0, 32));
        parents.forEach(CLResource::release);
    }

    private void releaseWithTheirContext() {
        CLContext parent = CLContext.create();
        for (int i = 0; i < count; i++) {
            parent.createBuffer(64);
        }
        time("release buffer, with its context", parent::release);
    }

    /** Each command has a host buffer of its own to be held, and none runs until all are enqueued, or the driver takes no more. */
    private void commandsInFlight() {
        List<CLBuffer<ByteBuffer>> twins = Stream.generate(() -> buffer.cloneWith(ByteBuffer.allocateDirect(64)))
                .limit(count)
                .toList();
        CLUserEvent gate = CLUserEvent.create(context);
        queue.putWaitForEvents(new CLEventList(gate), false);
        CompletableFuture<Boolean> enqueued =
                new CompletableFuture<Boolean>().completeOnTimeout(false, 2, TimeUnit.SECONDS);
        CompletableFuture<Void> opened = enqueued.thenAccept(inTime -> {
            gate.setComplete().release();
            if (!inTime) {
                System.out.println("(the driver took fewer than " + count + " commands in 2 s, so they were let run)");
            }
        });
        time("enqueue a read, all in flight", () -> twins.forEach(twin -> queue.putReadBuffer(twin, false)));
        time("run that read", () -> {
            enqueued.complete(true);
            opened.join();
            queue.finish();
        });
    }

    private void time(String operation, Runnable all) {
        long start = System.nanoTime();
        all.run();
        times.merge(operation, (System.nanoTime() - start) / (double) count, Math::min);
    }
}
