package org.ferrocl.javacl;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLDevice;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLException;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLQueue;
import com.nativelibs4java.opencl.LocalSize;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.bridj.Pointer;
import org.ferrocl.Reaper;
import org.junit.jupiter.api.Test;

class KernelTest extends OnDevice {
    private static final int[] ONE = {1};

    @Test
    void anIntThatWouldBeMisreadAsAFloatIsRefused() {
        CLBuffer<Float> data = context.createFloatBuffer(USAGE, Pointer.pointerToFloats(2));
        CLKernel kernel = kernel("scale", data);
        assertRefused(CLException.InvalidArgValue.class, () -> kernel.setArgs(data, 3), "float factor");
        kernel.setArg(1, Float.floatToRawIntBits(42));
        assertEquals(84, data.read(queue, kernel.enqueueTask(queue)).getFloat());
    }

    @Test
    void whatIsNoBufferIsRefusedForOne() {
        CLKernel kernel = kernel("put");
        assertRefused(CLException.class, () -> kernel.setArg(0, 1.5), "out");
        assertRefused(CLException.class, () -> kernel.setArg(0, Pointer.pointerToInts(1, 2)), "out");
        assertRefused(CLException.class, () -> kernel.setArg(0, Pointer.allocateInts(64)), "out");
        assertRefused(IllegalArgumentException.class, () -> kernel.setArgs(queue), "Argument 0", "CLQueue");
        assertRefused(
                IllegalArgumentException.class, () -> kernel.setObjectArg(0, null), "NULL_POINTER_KERNEL_ARGUMENT");
        assertRefused(IllegalArgumentException.class, () -> kernel.setArg(0, new int[1 << 21]), "limit");
    }

    @Test
    void moreLocalMemoryThanExistsIsRefused() {
        CLBuffer<Integer> out = counting(1);
        CLKernel kernel = kernel("share", out);
        assertRefused(
                CLException.class,
                () -> {
                    kernel.setArg(1, new LocalSize(2 * queue.getDevice().getLocalMemSize()));
                    kernel.enqueueTask(queue);
                },
                "scratch");
        kernel.setArg(1, LocalSize.ofIntArray(1));
        assertEquals(5, out.read(queue, kernel.enqueueTask(queue)).getInt());
    }

    @Test
    void aFailedLaunchIsExplained() {
        CLKernel kernel = kernel("put", counting(16));
        assertRefused(CLException.InvalidKernelArgs.class, () -> kernel.enqueueNDRange(queue, ONE), "int value");
        kernel.setArg(1, 7);
        assertRefused(
                CLException.InvalidWorkGroupSize.class,
                () -> kernel.enqueueNDRange(queue, new int[] {10}, new int[] {4}),
                "not divisible");
        assertRefused(CLException.InvalidWorkDimension.class, () -> kernel.enqueueNDRange(queue, new int[0]), "1 to 3");
        assertRefused(CLException.InvalidWorkDimension.class, () -> kernel.enqueueNDRange(queue, new int[4]), "1 to 3");
        assertRefused(
                CLException.InvalidGlobalWorkSize.class, () -> kernel.enqueueNDRange(queue, new int[] {-1}), "-1");
    }

    @Test
    void aOneLetterKernelRunsInTwoDimensions() {
        CLBuffer<Integer> out = context.createIntBuffer(USAGE, Pointer.allocateInts(6));
        CLKernel kernel = Stream.of(context.createProgram(KERNELS).createKernels())
                .filter(candidate -> candidate.getFunctionName().equals("k"))
                .findFirst()
                .orElseThrow();
        kernel.setArgs(out);
        kernel.enqueueNDRange(queue, new long[] {0, 1}, new long[] {2, 2}, null);
        assertArrayEquals(new int[] {0, 0, 1, 1, 2, 2}, ints(out));
    }

    @Test
    void parametersTellTheirNamesAndTypes() {
        CLKernel kernel = kernel("scale");
        assertEquals(List.of("data", "float*"), List.of(kernel.getArgName(0), kernel.getArgTypeName(0)));
        assertRefused(CLException.InvalidArgIndex.class, () -> kernel.getArgName(2), "2 arguments");
    }

    @Test
    void profilingIsTurnedOnForAnExistingQueue() {
        CLKernel kernel = kernel("put", counting(1), 1);
        CLEvent before = kernel.enqueueTask(queue);
        queue.setProperty(CLDevice.QueueProperties.ProfilingEnable, true);
        assertEquals(CLEvent.CommandExecutionStatus.Complete, before.getCommandExecutionStatus());
        assertRefused(CLException.ProfilingInfoNotAvailable.class, before::getProfilingCommandEnd, "profiling enabled");
        CLEvent after = kernel.enqueueTask(queue);
        after.waitFor();
        assertTrue(after.getProfilingCommandEnd() > after.getProfilingCommandQueued());
    }

    @Test
    void aChangedQueueEqualsNoQueueThatGetsItsOldHandle() {
        List<CLQueue> queues = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
            queues.add(context.createDefaultQueue());
            queues.get(i).setProperty(CLDevice.QueueProperties.ProfilingEnable, true);
        }
        Reaper.collect();
        Stream.generate(context::createDefaultQueue).limit(100).forEach(queues::add);
        assertEquals(queues.size(), new HashSet<>(queues).size());
        queues.forEach(CLQueue::release);
    }
}
