package org.ferrocl.lwjgl;

import static org.ferrocl.lwjgl.Rig.pointers;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.lwjgl.opencl.CL10.CL_DEVICE_EXECUTION_CAPABILITIES;
import static org.lwjgl.opencl.CL10.CL_EXEC_NATIVE_KERNEL;
import static org.lwjgl.opencl.CL10.clEnqueueNativeKernel;
import static org.lwjgl.opencl.CL10.clFinish;
import static org.lwjgl.opencl.CL10.clWaitForEvents;
import static org.lwjgl.opencl.CL11.clCreateUserEvent;
import static org.lwjgl.opencl.CL11.clSetUserEventStatus;
import static org.lwjgl.opencl.Util.checkCLError;

import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CLEvent;
import org.lwjgl.opencl.CLMem;
import org.lwjgl.opencl.CLNativeKernel;

class NativeKernelTest extends OnRig {
    @BeforeEach
    void needNativeKernels() {
        assumeTrue((rig.device.getInfoLong(CL_DEVICE_EXECUTION_CAPABILITIES) & CL_EXEC_NATIVE_KERNEL) != 0);
    }

    private static CLNativeKernel kernel(Consumer<ByteBuffer[]> body) {
        return new CLNativeKernel() {
            @Override
            protected void execute(ByteBuffer[] memory) {
                body.accept(memory);
            }
        };
    }

    private static IntBuffer view(ByteBuffer memory) {
        return memory.asIntBuffer();
    }

    @Test
    void aKernelWorksOnTheMemoryOfItsBuffers() {
        CLMem from = rig.buffer(1, 2, 3);
        CLMem to = rig.buffer(0, 0, 0, 0);
        CLNativeKernel copy =
                kernel(memory -> view(memory[1]).put(view(memory[0])).put(memory[0].capacity()));

        checkCLError(clEnqueueNativeKernel(rig.queue, copy, new CLMem[] {from, to}, new long[] {12, 16}, null, null));

        assertArrayEquals(new int[] {1, 2, 3, 12}, rig.read(to, 4));
    }

    @Test
    void aKernelMayHaveManyBuffers() {
        CLMem[] buffers = IntStream.rangeClosed(1, 100).mapToObj(rig::buffer).toArray(CLMem[]::new);
        CLNativeKernel sum = kernel(memory -> view(memory[0])
                .put(Stream.of(memory).mapToInt(each -> view(each).get()).sum()));

        checkCLError(clEnqueueNativeKernel(
                rig.queue, sum, buffers, LongStream.generate(() -> 4).limit(100).toArray(), null, null));

        assertEquals(5050, rig.read(buffers[0], 1)[0]);
    }

    @Test
    void aKernelWithoutBuffersRunsBeforeItsEventEndsAndIsThenLetGo() {
        List<Object> ran = new CopyOnWriteArrayList<>();
        PointerBuffer event = pointers(0);

        WeakReference<?> kernel = enqueue(memory -> ran.add(Arrays.toString(memory)), null, event);
        checkCLError(clWaitForEvents(event));

        assertEquals(List.of("null"), ran);
        Eventually.collected(kernel);
    }

    @Test
    void whatAKernelThrowsIsUncaughtAndTheQueueGoesOn() {
        CompletableFuture<String> uncaught = new CompletableFuture<>();
        enqueue(
                memory -> {
                    Thread.currentThread()
                            .setUncaughtExceptionHandler((thread, thrown) -> uncaught.complete(thrown.getMessage()));
                    throw new IllegalStateException("thrown");
                },
                null,
                null);

        assertEquals(5, rig.read(rig.buffer(5), 1)[0]);
        assertEquals("thrown", uncaught.getNow(null));
    }

    @Test
    void aKernelWhoseCommandIsCancelledIsLetGo() {
        CLEvent gate = clCreateUserEvent(rig.context, null);
        List<Object> ran = new CopyOnWriteArrayList<>();
        WeakReference<?> kernel = enqueue(ran::add, pointers(gate.getPointer()), pointers(0));

        clSetUserEventStatus(gate, -1);

        Eventually.collected(kernel);
        assertEquals(List.of(), ran);
    }

    @Test
    void aBufferThatAKernelKeepsIsEmptied() {
        List<ByteBuffer> kept = new CopyOnWriteArrayList<>();
        CLNativeKernel keeper = kernel(memory -> kept.add(memory[0]));

        checkCLError(clEnqueueNativeKernel(rig.queue, keeper, new CLMem[] {rig.buffer(1)}, new long[] {4}, null, null));
        clFinish(rig.queue);

        assertThrows(IndexOutOfBoundsException.class, () -> kept.get(0).get(0));
    }

    @Test
    void aSizeBeyondItsBufferIsRefused() {
        CLMem[] buffers = {rig.buffer(1)};

        Exception refusal = assertThrows(
                IllegalArgumentException.class,
                () -> clEnqueueNativeKernel(rig.queue, kernel(memory -> {}), buffers, new long[] {64}, null, null));

        assertTrue(refusal.getMessage().contains("64 bytes"), refusal.getMessage());
        assertEquals(0, TestDriver.count("clEnqueueNativeKernel"));
    }

    private WeakReference<?> enqueue(Consumer<ByteBuffer[]> body, PointerBuffer waits, PointerBuffer event) {
        CLNativeKernel kernel = kernel(body);
        checkCLError(clEnqueueNativeKernel(rig.queue, kernel, null, null, waits, event));
        return new WeakReference<>(kernel);
    }
}
