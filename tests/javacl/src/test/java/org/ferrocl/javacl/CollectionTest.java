package org.ferrocl.javacl;

import static org.ferrocl.javacl.OnDevice.USAGE;
import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLException;
import com.nativelibs4java.opencl.CLImageFormat;
import com.nativelibs4java.opencl.CLImageFormat.ChannelDataType;
import com.nativelibs4java.opencl.CLImageFormat.ChannelOrder;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLQueue;
import com.nativelibs4java.opencl.CLSampler;
import com.nativelibs4java.opencl.JavaCL;
import java.awt.image.BufferedImage;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.bridj.Pointer;
import org.ferrocl.Diagnostics;
import org.ferrocl.Reaper;
import org.ferrocl.testing.DriverCall;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Test;

/** What the collector releases and what a failure leaves, as the test driver counts it. */
class CollectionTest {
    private static final int OUT_OF_HOST_MEMORY = -6;
    private static final long MIB = 1 << 20;
    private static final String PUT = "kernel void put(global int* out) { *out = 7; }";

    @Test
    void unreachableObjectsAreReleased() {
        Scenario.of(CollectionTest.class, "dropEverything", "dropABusyThread", "keepOnlyAKernel", "refusedCallback")
                .withTestDriver()
                .succeed();
    }

    @Test
    void aFailedAllocationIsRetriedAfterACollection() {
        Scenario.of(CollectionTest.class, "dropBuffers", "keepBuffers")
                .withTestDriver()
                .succeed();
    }

    @Test
    void anyFailedCallThrowsAndLeaksNothing() {
        Scenario.of(CollectionTest.class, "failEachCall").withTestDriver().succeed();
    }

    /** Makes one object of each kind, and releases none. */
    private static void program() {
        CLContext context = JavaCL.createBestContext();
        CLQueue queue = context.createDefaultQueue();
        CLBuffer<Integer> buffer = context.createIntBuffer(USAGE, Pointer.allocateInts(4), false);
        context.createSampler(false, CLSampler.AddressingMode.None, CLSampler.FilterMode.Nearest);
        context.createImage2D(USAGE, new BufferedImage(2, 2, BufferedImage.TYPE_INT_ARGB), false);
        CLEvent write = buffer.createSubBuffer(USAGE, 0, 2).write(queue, Pointer.pointerToInts(1, 2), false);
        context.createProgram(PUT)
                .createKernel("put", buffer)
                .enqueueTask(queue, write)
                .toFuture()
                .join();
        assertEquals(7, buffer.map(queue, CLMem.MapFlags.Read).getInt());
    }

    private static void assertAllGoes(String after) {
        Eventually.afterCollection(
                "all is released after " + after,
                () -> TestDriver.live().isEmpty() && Diagnostics.heldBuffers() + Diagnostics.listeners() == 0);
        assertEquals(0, TestDriver.strayReleases());
    }

    static void dropEverything() {
        program();
        assertAllGoes("a program");
    }

    static void dropABusyThread() {
        new Thread() {
            private final CLQueue queue = JavaCL.createBestContext().createDefaultQueue();

            @Override
            public void run() {
                for (int i = 0; i < 200_000; i++) {
                    queue.flush();
                }
            }
        }.start();
        assertAllGoes("a thread that made many calls");
    }

    static void keepOnlyAKernel() {
        CLContext context = JavaCL.createBestContext();
        CLKernel kernel = context.createProgram(PUT).createKernel("put", context.createIntBuffer(USAGE, 1));
        Reaper.collect();
        assertEquals(1, TestDriver.live(TestDriver.Kind.MEM));
        CLEvent launch = kernel.enqueueTask(context.createDefaultQueue());
        launch.waitFor();
        assertEquals(0, launch.getCommandExecutionStatusValue());
    }

    static void refusedCallback() {
        assertRefused(
                CLException.InvalidValue.class,
                () -> JavaCL.createBestContext().createUserEvent().setCallback(77, status -> {}),
                "77");
        assertAllGoes("a refused callback");
    }

    static void dropBuffers() {
        TestDriver.limitMemory(10 * MIB);
        CLContext context = JavaCL.createBestContext();
        CLImageFormat format = new CLImageFormat(ChannelOrder.RGBA, ChannelDataType.Float);
        for (int i = 0; i < 10; i++) {
            assertEquals(4 * MIB, context.createByteBuffer(USAGE, 4 * MIB).getByteCount());
            assertEquals(512, context.createImage2D(USAGE, format, 512, 512).getWidth());
        }
        assertTrue(
                TestDriver.count("clCreateBuffer") + TestDriver.count("clCreateImage2D") > 20, "nothing was retried");
    }

    static void keepBuffers() {
        CLContext context = JavaCL.createBestContext();
        CLBuffer<Byte> kept = context.createByteBuffer(USAGE, 8 * MIB);
        assertRefused(
                CLException.MemObjectAllocationFailure.class,
                () -> context.createByteBuffer(USAGE, 4 * MIB),
                "4194304",
                "8388608",
                Long.toString(context.getMaxMemAllocSize()));
        kept.release();
        assertEquals(4 * MIB, context.createByteBuffer(USAGE, 4 * MIB).getByteCount());
    }

    static void failEachCall() {
        TestDriver.record();
        program();
        Set<String> functions =
                TestDriver.recorded().stream().map(DriverCall::name).collect(Collectors.toCollection(TreeSet::new));
        // The collector's calls fail on its thread, where nobody hears of it.
        functions.removeIf(name -> name.startsWith("clRelease"));
        int thrown = 0;
        for (String function : functions) {
            TestDriver.fail(function, OUT_OF_HOST_MEMORY);
            try {
                program();
            } catch (CLException e) {
                thrown++;
            } finally {
                TestDriver.reset();
            }
        }
        assertAllGoes("failures of " + functions);
        assertTrue(thrown > 15, thrown + " of " + functions);
    }
}
