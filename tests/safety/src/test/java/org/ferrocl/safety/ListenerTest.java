package org.ferrocl.safety;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.ferrocl.safety.Bytes.noise;
import static org.ferrocl.safety.Route.PAGE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLErrorHandler;
import com.jogamp.opencl.CLEvent;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLUserEvent;
import com.jogamp.opencl.llb.CL;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ferrocl.Diagnostics;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Test;

/** Listeners may throw, block and call OpenCL, and none is lost, doubled or leaked. */
class ListenerTest extends OnDevice {
    private static final String EMPTY = "kernel void k() {}";

    private final AtomicInteger runs = new AtomicInteger();

    @Forked
    void whatAListenerThrowsGoesToTheUncaughtExceptionHandler() {
        List<String> caught = new CopyOnWriteArrayList<>();
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> caught.add(e.getMessage()));
        CLUserEvent gate = CLUserEvent.create(context);
        CLBuffer<IntBuffer> buffer = cell();

        gate.registerCallback((event, status) -> fail("user event"));
        gate.registerCallback((event, status) -> fail("user event again"));
        behind(gate).registerCallback((event, status) -> fail("command"));
        buffer.registerDestructorCallback(memory -> fail("destructor"));
        context.createProgram(EMPTY).build(program -> fail("build"));
        gate.setComplete();
        queue.finish();
        buffer.release();
        context.release();

        Eventually.holds("five listeners have thrown", () -> caught.size() >= 5);
        assertEquals(
                List.of("build", "command", "destructor", "user event", "user event again"),
                caught.stream().sorted().toList());
    }

    @Test
    void aUserEventThatIsReleasedWhileOpenFailsAndLetsItsListenerGo() {
        CLUserEvent gate = CLUserEvent.create(context);
        AtomicInteger heard = new AtomicInteger();
        gate.registerCallback((event, status) -> heard.set(status));

        gate.release();

        Eventually.holds("the listener hears of an error", () -> heard.get() < 0);
    }

    private static void fail(String message) {
        throw new IllegalStateException(message);
    }

    @Test
    void aFailedBuildRunsItsListenerOnce() {
        for (int builds = 1; builds <= 2; builds++) {
            refused(() -> context.createProgram("kernel void k( {").build(program -> runs.incrementAndGet()), "error");
            Eventually.holds("the listener runs", () -> runs.get() > 0);
            assertEquals(builds, runs.get());
        }
        assertTrue(context.createProgram(EMPTY).build().isExecutable());
    }

    @Test
    void aBuildListenerMayWaitForAThreadThatUsesTheProgram() throws Exception {
        CompletableFuture<String> name = new CompletableFuture<>();

        context.createProgram(EMPTY)
                .build(program -> name.complete(CompletableFuture.supplyAsync(() -> {
                            context.createProgram(EMPTY).build();
                            return program.createCLKernel("k").name;
                        })
                        .join()));

        assertEquals("k", name.get(30, TimeUnit.SECONDS));
    }

    @Forked(testDriver = true)
    void refusalsLeakNoListenerAndHoldUpNoBuild() {
        long references = Diagnostics.globalReferences();
        long listeners = Diagnostics.listeners();
        CLUserEvent event = CLUserEvent.create(context);
        TestDriver.refuseNextBuild();
        TestDriver.fail("clSetEventCallback", CL.CL_OUT_OF_RESOURCES);
        TestDriver.fail("clSetMemObjectDestructorCallback", CL.CL_OUT_OF_RESOURCES);

        refused(() -> context.createProgram(EMPTY).build(program -> runs.incrementAndGet()), "clBuildProgram");
        // NVIDIA's driver is not asked to call back.
        if (isPocl()) {
            refused(() -> event.registerCallback((it, status) -> runs.incrementAndGet()), "clSetEventCallback");
        }
        refused(() -> cell().registerDestructorCallback(it -> runs.incrementAndGet()), "DestructorCallback");
        event.setComplete().release();

        assertTrue(context.createProgram(EMPTY).build().isExecutable());
        assertEquals(0, runs.get());
        assertEquals(listeners, Diagnostics.listeners());
        assertEquals(references, Diagnostics.globalReferences());
        assertEquals(0, TestDriver.live(TestDriver.Kind.EVENT));
    }

    @Forked(env = {"POCL_MAX_PTHREAD_COUNT", "1"})
    void aListenerMayBlockOnTheDriversOnlyThread() {
        CLBuffer<ByteBuffer> buffer = context.createBuffer(noise(PAGE), Mem.COPY_BUFFER);
        CLUserEvent gate = CLUserEvent.create(context);
        CompletableFuture<List<ByteBuffer>> read = new CompletableFuture<>();
        behind(gate)
                .registerCallback(
                        (event, status) -> read.complete(Stream.of(queue.finish(), device.createCommandQueue())
                                .map(it -> Route.BUFFER.contents(it, buffer, PAGE))
                                .toList()));

        gate.setComplete();

        assertEquals(List.of(noise(PAGE), noise(PAGE)), read.join());
    }

    @Test
    void aListenerMayWaitForALaterOne() throws Exception {
        CLUserEvent gate = CLUserEvent.create(context);
        CompletableFuture<String> later = new CompletableFuture<>();
        CompletableFuture<String> earlier = new CompletableFuture<>();
        behind(gate).registerCallback((event, status) -> earlier.complete(later.join()));
        behind(gate).registerCallback((event, status) -> later.complete("done"));

        gate.setComplete();

        assertEquals("done", earlier.get(30, TimeUnit.SECONDS));
    }

    @Test
    void aHundredThousandListenersShareAFewThreads() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        CLUserEvent gate = CLUserEvent.create(context);
        for (int i = 0; i < 2000; i++) {
            CLEvent event = behind(gate);
            for (int j = 0; j < 50; j++) {
                event.registerCallback((it, status) -> {
                    threads.add(Thread.currentThread());
                    runs.incrementAndGet();
                });
            }
            event.release();
        }

        gate.setComplete();

        Eventually.holds("every listener runs", () -> runs.get() == 100_000);
        assertTrue(threads.size() <= 16, threads::toString);
    }

    @Forked(testDriver = true)
    void contextErrorsReachTheHandlersThatAreLeft() {
        List<String> heard = new CopyOnWriteArrayList<>();
        List<CLErrorHandler> handlers = IntStream.range(0, 3)
                .<CLErrorHandler>mapToObj(i -> (message, data, size) ->
                        heard.add(i + " " + message + " " + UTF_8.decode(data.duplicate()) + " " + size))
                .toList();
        handlers.forEach(context::addCLErrorHandler);

        context.removeCLErrorHandler(handlers.get(1));
        TestDriver.fireContextError(context.ID, "déjà vu", "data".getBytes(UTF_8));
        Eventually.holds("two handlers run", () -> heard.size() == 2);
        context.removeCLErrorHandler(handlers.get(0));
        context.getCL().clRetainContext(context.ID);
        context.getCL().clReleaseContext(context.ID);
        System.gc();
        TestDriver.fireContextError(context.ID, "again", "x".getBytes(UTF_8));
        Eventually.holds("one handler runs", () -> heard.size() == 3);

        assertEquals(List.of("0 déjà vu data 4", "2 déjà vu data 4", "2 again x 1"), heard);
        context.release();
        Eventually.holds("the handlers are let go", () -> Diagnostics.listeners() == 0);
    }
}
