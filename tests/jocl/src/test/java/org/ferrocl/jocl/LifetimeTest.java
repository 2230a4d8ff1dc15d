package org.ferrocl.jocl;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLException.CLInvalidCommandQueueException;
import com.jogamp.opencl.CLException.CLInvalidContextException;
import com.jogamp.opencl.CLException.CLInvalidEventException;
import com.jogamp.opencl.CLException.CLInvalidKernelException;
import com.jogamp.opencl.CLException.CLInvalidMemObjectException;
import com.jogamp.opencl.CLException.CLInvalidProgramException;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLProgram;
import com.jogamp.opencl.CLResource;
import com.jogamp.opencl.CLSampler;
import com.jogamp.opencl.CLSubBuffer;
import com.jogamp.opencl.CLUserEvent;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.ferrocl.testing.Eventually;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Releasing twice, out of order, and before the last use. */
class LifetimeTest extends OnDevice {
    LifetimeTest() {
        super(CLContext.create());
    }

    @AfterEach
    void releaseContext() {
        if (!context.isReleased()) {
            context.release();
        }
    }

    private CLSampler sampler() {
        return context.createSampler(CLSampler.AddressingMode.CLAMP, CLSampler.FilteringMode.NEAREST, false);
    }

    @Test
    void aSecondReleaseThrows() {
        for (CLResource resource : List.of(
                kernel("store"),
                program(),
                sampler(),
                context.createByteBuffer(4),
                CLUserEvent.create(context).setComplete(),
                queue,
                context)) {
            assertFalse(resource.isReleased());
            resource.release();
            assertTrue(resource.isReleased());
            assertRefused(
                    RuntimeException.class,
                    resource::release,
                    resource.getClass().getSimpleName() + " was already released");
        }
    }

    @Test
    void twinsAreOneObject() {
        CLBuffer<?> buffer = context.createByteBuffer(64);
        CLBuffer<?> twin = buffer.cloneWith(direct(8).asIntBuffer());
        assertEquals(buffer, twin);
        assertEquals(List.of(buffer), context.getMemoryObjects());
        twin.release();
        assertTrue(buffer.isReleased());
        assertEquals(List.of(), context.getMemoryObjects());
        assertRefused(RuntimeException.class, buffer::release, "already released");
    }

    @Test
    void aReleasedObjectIsNamedWhenUsed() {
        CLBuffer<?> buffer = context.createByteBuffer(64);
        CLKernel kernel = kernel("store").putArg(buffer).putArg(1);
        CLUserEvent event = CLUserEvent.create(context).setComplete();
        buffer.release();
        assertRefused(
                CLInvalidMemObjectException.class, () -> queue.putWriteBuffer(buffer, true), "buffer", "released");
        assertRefused(CLInvalidMemObjectException.class, () -> queue.putTask(kernel), "argument 0", "released");
        assertRefused(CLInvalidMemObjectException.class, () -> kernel.setArg(0, buffer), "released");
        event.release();
        assertRefused(CLInvalidEventException.class, event::getStatus, "event", "released");
        assertRefused(
                CLInvalidEventException.class, () -> queue.putWaitForEvents(new CLEventList(event), false), "released");
        kernel.release();
        assertRefused(CLInvalidKernelException.class, () -> queue.putTask(kernel), "store", "released");
        queue.release();
        assertRefused(CLInvalidCommandQueueException.class, queue::finish, "queue", "released");
        context.release();
        assertRefused(CLInvalidContextException.class, () -> context.createByteBuffer(4), "context", "released");
        assertRefused(CLInvalidProgramException.class, () -> kernel("store"), "program", "released");
    }

    @Test
    void aRebuildReleasesTheKernels() {
        CLKernel kernel = kernel("store").setArg(1, 5);
        program().build();
        assertTrue(kernel.isReleased());
        assertThrows(CLInvalidKernelException.class, () -> queue.putTask(kernel));
        assertEquals(6, resultOf(kernel("store").setArg(1, 6)));
    }

    @Test
    void aParentTakesItsChildren() {
        CLBuffer<?> buffer = context.createBuffer(4096);
        CLSubBuffer<?> first = buffer.createSubBuffer(0, 16);
        CLSubBuffer<?> second = buffer.createSubBuffer(0, 32);
        first.cloneWith(direct(16)).release();
        assertEquals(List.of(second), buffer.getSubBuffers());
        buffer.release();
        assertTrue(second.isReleased());
        assertEquals(List.of(), buffer.getSubBuffers());
    }

    @Test
    void aContextTakesAllButItsEvents() {
        CLBuffer<?> buffer = context.createByteBuffer(4096);
        CLEventList events = new CLEventList(1);
        CLSampler sampler = sampler();
        List<CLResource> children = List.of(
                kernel("store"),
                program(),
                sampler,
                buffer,
                buffer.createSubBuffer(0, 16),
                queue.putWriteBuffer(buffer, true, events));
        assertEquals(List.of(program()), context.getPrograms());
        assertEquals(List.of(sampler), context.getSamplers());
        assertEquals(7, context.getLiveObjects().count());
        assertEquals(4096, context.getLiveObjects().bytes());
        context.close();
        assertTrue(children.stream().allMatch(CLResource::isReleased));
        assertEquals(
                0,
                context.getPrograms().size()
                        + context.getSamplers().size()
                        + context.getMemoryObjects().size());
        assertTrue(events.getEvent(0).isComplete());
    }

    @Test
    void aCommandThatWaitsSurvivesItsContext() {
        CLUserEvent gate = CLUserEvent.create(context);
        CLBuffer<ByteBuffer> buffer = onDevice(noise(64, 1));
        CLEventList read = new CLEventList(1);
        queue.putReadBuffer(buffer, false, new CLEventList(gate), read).flush();
        context.release();
        gate.setComplete();
        read.waitForEvents();
        assertArrayEquals(noise(64, 1), bytesOf(buffer.getBuffer()));
    }

    @Test
    void droppedEventsAreReleased() {
        for (int i = 0; i < 100; i++) {
            queue.putMarker(new CLEventList(1));
        }
        queue.finish();
        Eventually.afterCollection(
                "only the queue is live", () -> context.getLiveObjects().count() == 1);
    }

    @Test
    void aDestructorCallbackGetsItsObject() throws Exception {
        CLBuffer<?> buffer = context.createBuffer(64);
        CompletableFuture<CLMemory<?>> destroyed = new CompletableFuture<>();
        buffer.registerDestructorCallback(destroyed::complete);
        assertFalse(destroyed.isDone());
        buffer.release();
        assertSame(buffer, destroyed.get());
    }

    @Test
    void threadsShareAQueueAndAProgram() throws Exception {
        CLProgram program = program();
        List<Callable<Void>> threads = new ArrayList<>();
        for (int thread = 0; thread < 4; thread++) {
            int base = 1000 * thread;
            threads.add(() -> {
                for (int value = base; value < base + 50; value++) {
                    try (CLKernel kernel = program.createCLKernel("store");
                            CLBuffer<IntBuffer> out = context.createIntBuffer(1)) {
                        queue.put1DRangeKernel(kernel.putArg(out).putArg(value), 0, 1, 1)
                                .putReadBuffer(out, true);
                        assertEquals(value, out.getBuffer().get(0));
                    }
                }
                return null;
            });
        }
        ExecutorService pool = Executors.newFixedThreadPool(threads.size());
        for (Future<Void> result : pool.invokeAll(threads)) {
            result.get();
        }
        pool.shutdown();
        assertEquals(List.of(), context.getMemoryObjects());
    }
}
