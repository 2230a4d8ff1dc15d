package org.ferrocl.safety;

import static org.ferrocl.safety.Bytes.noise;
import static org.ferrocl.safety.Bytes.zeros;
import static org.ferrocl.safety.Route.PAGE;
import static org.ferrocl.safety.Route.RGBA;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLEvent;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLException.CLInvalidCommandQueueException;
import com.jogamp.opencl.CLException.CLInvalidContextException;
import com.jogamp.opencl.CLException.CLInvalidEventException;
import com.jogamp.opencl.CLException.CLInvalidKernelException;
import com.jogamp.opencl.CLException.CLInvalidMemObjectException;
import com.jogamp.opencl.CLException.CLInvalidProgramException;
import com.jogamp.opencl.CLImage2d;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLObject;
import com.jogamp.opencl.CLResource;
import com.jogamp.opencl.CLSampler;
import com.jogamp.opencl.CLSampler.AddressingMode;
import com.jogamp.opencl.CLSampler.FilteringMode;
import com.jogamp.opencl.CLUserEvent;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A released object throws, and takes its children with it. */
class LifetimeTest extends OnDevice {
    @ParameterizedTest
    @EnumSource
    void releasedMemoryIsRefused(Route route) {
        CLMemory<?> memory = route.create(context, PAGE).cloneWith(noise(PAGE));
        CLMemory<?> twin = memory.cloneWith(noise(PAGE));
        memory.release();
        CLMemory<?> successor = route.create(context, PAGE); // Often gets the same handle.
        route.write(queue, successor, zeros(PAGE));

        for (CLMemory<?> stale : List.of(memory, twin)) {
            assertTrue(stale.isReleased());
            String[] mentions = {Long.toHexString(stale.ID), "released"};
            Class<CLInvalidMemObjectException> type = CLInvalidMemObjectException.class;
            refused(type, () -> route.write(queue, stale, true, null, null), mentions);
            refused(type, () -> route.read(queue, stale, false, null, null), mentions);
            refused(type, () -> route.map(queue, stale, CLMemory.Map.READ), mentions);
            refused(type, () -> stale.registerDestructorCallback(it -> {}), mentions);
            refused(type, stale::getMapCount, mentions);
            if (stale instanceof CLBuffer<?> buffer) {
                refused(type, () -> queue.putCopyBuffer((CLBuffer<?>) successor, buffer, PAGE), mentions);
                refused(type, () -> queue.putCopyBuffer(buffer, (CLBuffer<?>) successor, PAGE), mentions);
            }
        }
        assertEquals(zeros(PAGE), route.contents(queue, successor, PAGE));
    }

    @ParameterizedTest
    @EnumSource
    void releasingATwinIsASecondRelease(Route route) {
        CLMemory<?> memory = route.create(context, PAGE);
        CLMemory<?> twin = memory.cloneWith(zeros(PAGE));
        memory.release();

        RuntimeException second = assertThrows(RuntimeException.class, memory::release);

        assertEquals(
                second.getClass(),
                assertThrows(RuntimeException.class, twin::release).getClass());
    }

    @Test
    void aReleasedArgumentStopsTheLaunchUntilItIsReplaced() {
        CLBuffer<IntBuffer> out = cell();
        CLImage2d<?> image = context.createImage2d(zeros(4).put(0, (byte) 7), 1, 1, RGBA, Mem.COPY_BUFFER);
        CLKernel kernel = kernel("pixel").putArg(out).putArg(context.createImage2d(1, 1, RGBA));
        kernel.putArg(context.createSampler(AddressingMode.CLAMP, FilteringMode.NEAREST, false).ID);

        out.release();
        refused(() -> queue.putTask(kernel), "argument 0", "out", "released");
        refused(() -> kernel.setArg(0, out), "released");
        assertEquals(7, resultOf(kernel.setArg(1, image)));

        image.release();
        refused(() -> queue.put1DRangeKernel(kernel, 0, 1, 0), "argument 1", "picture", "released");
    }

    @Test
    void releasedKernelsAndProgramsAreRefused() {
        CLKernel kernel = kernel("k").putArg(cell());
        kernel.release();
        for (Executable use : List.<Executable>of(
                () -> queue.putTask(kernel),
                () -> queue.put2DRangeKernel(kernel, 0, 0, 1, 1, 0, 0),
                () -> kernel.setArg(0, cell()),
                () -> kernel.setNullArg(0, 8),
                () -> kernel.getWorkGroupSize(device))) {
            refused(CLInvalidKernelException.class, use, "kernel \"k\"", "released");
        }

        program().release();
        refused(CLInvalidProgramException.class, () -> kernel("k"), "program", "released");
        refused(CLInvalidProgramException.class, program()::createCLKernels, "program", "released");
        refused(CLInvalidProgramException.class, program()::build, "program", "released");
    }

    @Test
    void aRebuildReleasesTheKernels() {
        CLKernel old = kernel("k").putArg(cell());

        program().build();

        refused(() -> queue.putTask(old), "kernel \"k\"", "released");
        assertEquals(5, resultOf(kernel("k")));
    }

    @Test
    void aReleasedQueueIsRefused() {
        CLKernel kernel = kernel("k").putArg(cell());
        queue.release();
        for (Executable use : List.<Executable>of(
                () -> queue.putWriteBuffer(cell(), true),
                () -> queue.putCopyBuffer(cell(), cell()),
                () -> queue.putMapBuffer(cell(), CLMemory.Map.READ, true),
                () -> queue.putTask(kernel),
                () -> queue.putMarker(new CLEventList(1)),
                queue::putBarrier,
                queue::flush,
                queue::finish)) {
            refused(CLInvalidCommandQueueException.class, use, "command queue", "released");
        }
    }

    @Test
    void aReleasedEventIsRefused() {
        CLUserEvent event = CLUserEvent.create(context).setComplete();
        CLEventList list = new CLEventList(event);
        event.release();
        for (Executable use : List.<Executable>of(
                event::getStatus,
                event::setComplete,
                () -> event.registerCallback((it, status) -> {}),
                () -> event.getProfilingInfo(CLEvent.ProfilingCommand.END),
                list::waitForEvents,
                () -> queue.putWaitForEvents(list, false),
                () -> queue.putWriteBuffer(cell(), true, list, null))) {
            refused(CLInvalidEventException.class, use, "event", "released");
        }
    }

    @Test
    void aReleasedContextIsRefused() {
        context.release();
        for (Executable use : List.<Executable>of(
                this::cell,
                () -> context.createImage2d(1, 1, RGBA),
                () -> context.createProgram(KERNELS),
                () -> context.createSampler(AddressingMode.CLAMP, FilteringMode.NEAREST, false),
                () -> CLUserEvent.create(context),
                context::getSupportedImage2dFormats,
                device::createCommandQueue)) {
            refused(CLInvalidContextException.class, use, "context", "released");
        }
    }

    /** PoCL 7.1 crashes if it frees a sub-buffer while a command on the parent is being enqueued. */
    @Forked
    void subBuffersComeAndGoWhileTheirParentIsInUse() {
        CLBuffer<ByteBuffer> parent = context.createBuffer(noise(2 * PAGE));
        AtomicInteger live = new AtomicInteger();
        for (int i = 0; i < 3000; i++) {
            CLBuffer<ByteBuffer> part = parent.createSubBuffer(i % 2 * PAGE, PAGE);
            live.incrementAndGet();
            part.registerDestructorCallback(memory -> live.decrementAndGet());
            queue.putWriteBuffer(part, false);
            part.release();
            queue.putWriteBuffer(parent, i % 4 == 0);
        }

        Eventually.holds(
                "they go before their parent does",
                () -> Route.BUFFER.contents(queue, parent, 2 * PAGE).equals(noise(2 * PAGE)) && live.get() == 0);
    }

    @Forked(testDriver = true)
    @DisabledIfEnvironmentVariable(
            named = "FERROCL_DEVICE",
            matches = "gpu",
            disabledReason = "NVIDIA gets kernels and sub-buffers back later")
    void aContextReleasesItsChildrenBeforeTheirParents() {
        CLBuffer<?> buffer = context.createBuffer(PAGE);
        CLBuffer<?> part = buffer.createSubBuffer(0, 64);
        CLKernel kernel = kernel("k").putArg(part);
        CLSampler sampler = context.createSampler(AddressingMode.CLAMP, FilteringMode.NEAREST, false);
        CLUserEvent event = CLUserEvent.create(context);
        TestDriver.record();

        context.release();

        List<Long> released = TestDriver.recorded().stream()
                .filter(call -> call.name().startsWith("clRelease"))
                .map(call -> call.values().get(0))
                .toList();
        List<CLObject> inOrder = List.of(kernel, program(), sampler, part, buffer, queue, context);
        assertEquals(inOrder.stream().map(CLObject::getID).toList(), released);
        inOrder.forEach(object -> assertTrue(((CLResource) object).isReleased(), object.getClass()::getName));
        assertTrue(event.setComplete().isComplete(), "an event outlives its context");
    }

    /** NVIDIA's driver blocks in the release of a context's last event while a user event is open. */
    @Forked(testDriver = true)
    void droppedEventsOfAReleasedContextHoldUpNobody() {
        CLUserEvent gate = CLUserEvent.create(context);
        dropEventsOfAReleasedContext();

        Eventually.afterCollection("they are released", () -> {
            CLUserEvent.create(context).setComplete().release();
            return TestDriver.live(TestDriver.Kind.EVENT) == 1;
        });

        gate.setComplete();
    }

    private static void dropEventsOfAReleasedContext() {
        CLContext other = CLContext.create();
        for (int i = 0; i < 100; i++) {
            CLUserEvent.create(other).setComplete();
        }
        other.release();
    }

    @Forked(testDriver = true)
    void droppedEventsAreReleasedWhenCollected() {
        CLBuffer<IntBuffer> cell = cell();
        CLEventList kept = new CLEventList(1);
        queue.putMarker(kept);
        for (int i = 0; i < 1000; i++) {
            queue.putWriteBuffer(cell, false, new CLEventList(1));
            CLUserEvent.create(context);
        }
        queue.finish();

        Eventually.afterCollection("one event is left", () -> TestDriver.live(TestDriver.Kind.EVENT) == 1);

        assertTrue(kept.getEvent(0).isComplete());
        assertEquals(0, TestDriver.strayReleases());
    }
}
