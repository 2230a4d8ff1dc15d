package org.ferrocl.lowlevel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.jogamp.common.nio.PointerBuffer;
import com.jogamp.opencl.CLErrorHandler;
import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.impl.CLEventCallback;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.ferrocl.testing.Eventually;

/** Host memory and listeners live for as long as the driver may use them, and no longer. */
final class LifetimeChecks extends Rig {
    private static final int SIZE = 1 << 20;

    public void aPendingWriteHoldsItsBuffer() {
        long memory = buffer(bytes(SIZE));
        long gate = created(cl.clCreateUserEvent(context, status));
        WeakReference<ByteBuffer> host = dropped(
                counting(SIZE),
                from -> ok(cl.clEnqueueWriteBuffer(queue, memory, 0, 0, SIZE, from, 1, words(gate), null)));
        System.gc();
        boolean collected = host.refersTo(null);
        ok(cl.clSetUserEventStatus(gate, CL.CL_COMPLETE));
        assertFalse(collected);
        assertEquals(counting(SIZE), contents(memory, SIZE));
        ok(cl.clReleaseMemObject(memory));
        Eventually.collected(host);
    }

    /** A small buffer that was used often is not held, so it may be collected. Its memory must wait. */
    public void aPendingWriteOutlivesAMuchUsedBuffer() {
        int size = 512;
        long memory = buffer(bytes(size));
        long gate = created(cl.clCreateUserEvent(context, status));
        WeakReference<ByteBuffer> host = dropped(counting(size), from -> {
            for (int i = 0; i < 20; i++) {
                ok(cl.clEnqueueWriteBuffer(queue, memory, 0, 0, 1, from, 0, null, null));
            }
            ok(cl.clFinish(queue));
            ok(cl.clEnqueueWriteBuffer(queue, memory, 0, 0, size, from, 1, words(gate), null));
        });
        try {
            Eventually.collected(host);
            // By the end of another collection, its cleaner has had its turn.
            Eventually.collected(new WeakReference<>(bytes(size)));
        } finally {
            ok(cl.clSetUserEventStatus(gate, CL.CL_COMPLETE));
        }
        assertEquals(counting(size), contents(memory, size));
        ok(cl.clReleaseMemObject(memory));
    }

    public void aBufferHoldsTheMemoryThatItUsesUntilItsRelease() {
        long[] memory = new long[1];
        WeakReference<ByteBuffer> host = dropped(
                counting(SIZE),
                used -> memory[0] = created(cl.clCreateBuffer(context, CL.CL_MEM_USE_HOST_PTR, SIZE, used, status)));
        System.gc();
        assertFalse(host.refersTo(null));
        assertEquals(counting(SIZE), contents(memory[0], SIZE));
        ok(cl.clReleaseMemObject(memory[0]));
        Eventually.collected(host);
    }

    public void anEventListenerMayBlockOnTheQueue() throws Exception {
        long memory = buffer(counting(64));
        long gate = created(cl.clCreateUserEvent(context, status));
        PointerBuffer event = words(0);
        ok(cl.clEnqueueCopyBuffer(queue, memory, memory, 32, 0, 1, 1, words(gate), event));
        CompletableFuture<List<Number>> seen = new CompletableFuture<>();
        ok(cl.clSetEventCallback(
                event.get(0),
                CL.CL_COMPLETE,
                (id, state) ->
                        seen.complete(List.of(id, state, contents(memory, 1).get(0)))));
        ok(cl.clSetUserEventStatus(gate, CL.CL_COMPLETE));
        ok(cl.clFlush(queue));
        assertEquals(List.of(event.get(0), CL.CL_COMPLETE, (byte) 32), seen.get(30, TimeUnit.SECONDS));
    }

    public void aListenersExceptionGoesToTheHandlerAndLaterOnesRun() throws Exception {
        CompletableFuture<Throwable> uncaught = new CompletableFuture<>();
        CompletableFuture<Long> destroyed = new CompletableFuture<>();
        RuntimeException failure = new IllegalStateException("from a listener");
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> uncaught.complete(e));
        try {
            long memory = buffer(bytes(4));
            // The driver calls these in the opposite order.
            ok(cl.clSetMemObjectDestructorCallback(memory, destroyed::complete));
            ok(cl.clSetMemObjectDestructorCallback(memory, id -> {
                throw failure;
            }));
            ok(cl.clReleaseMemObject(memory));
            assertEquals(failure, uncaught.get(30, TimeUnit.SECONDS));
            assertEquals(memory, destroyed.get(30, TimeUnit.SECONDS));
        } finally {
            Thread.setDefaultUncaughtExceptionHandler(null);
        }
    }

    public void aRefusedListenerIsLetGo() {
        List<Object> calls = new CopyOnWriteArrayList<>();
        long event = created(cl.clCreateUserEvent(context, status));
        Eventually.collected(dropped(
                (CLEventCallback) (id, state) -> calls.add(id),
                listener -> assertEquals(CL.CL_INVALID_VALUE, cl.clSetEventCallback(event, 99, listener))));
        assertEquals(List.of(), calls);
    }

    public void anErrorHandlerLivesUntilItsContextsLastRelease() {
        List<Object> calls = new CopyOnWriteArrayList<>();
        long[] other = new long[1];
        WeakReference<CLErrorHandler> handler = dropped(
                (message, data, size) -> calls.add(message),
                errors -> other[0] = created(cl.clCreateContext(null, words(device), errors, status)));
        ok(cl.clRetainContext(other[0]));
        ok(cl.clReleaseContext(other[0]));
        System.gc();
        assertFalse(handler.refersTo(null));
        ok(cl.clReleaseContext(other[0]));
        Eventually.collected(handler);
    }

    public void javaStillDividesByZeroAsJavaDoes() {
        int zero = status.get(0);
        assertThrows(ArithmeticException.class, () -> status.put(0, 7 / zero));
    }

    private static <T> WeakReference<T> dropped(T object, Consumer<T> use) {
        use.accept(object);
        return new WeakReference<>(object);
    }
}
