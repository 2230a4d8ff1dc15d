package org.ferrocl.safety;

import static org.ferrocl.safety.Bytes.noise;
import static org.ferrocl.safety.Bytes.zeros;
import static org.ferrocl.safety.Route.PAGE;
import static org.ferrocl.safety.Route.RGBA;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLException.CLOutOfHostMemoryException;
import com.jogamp.opencl.CLImage2d;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLPlatform;
import com.jogamp.opencl.CLProgram;
import com.jogamp.opencl.CLSampler.AddressingMode;
import com.jogamp.opencl.CLSampler.FilteringMode;
import com.jogamp.opencl.llb.CL;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.stream.Collectors;
import org.ferrocl.Diagnostics;
import org.ferrocl.testing.DriverCall;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;

/** Fails each OpenCL call of a full program in turn. */
class DriverFailureTest {
    /** Only FerroCL's own housekeeping calls these, and it has a way on without them. */
    private static final String DISPENSABLE =
            "clRetain.*|clRelease.*|clGetEventInfo|clGetKernelArgInfo|clGetCommandQueueInfo|clGetPlatformInfo";

    @Forked(testDriver = true)
    @DisabledIfEnvironmentVariable(named = "FERROCL_DEVICE", matches = "gpu", disabledReason = "a second per context")
    void eachFailureArrivesAndLeavesNothingBehind() {
        CLDevice device = CLPlatform.getDefault().getMaxFlopsDevice();
        fullProgram(device);
        TestDriver.record();
        fullProgram(device);
        long references = Diagnostics.globalReferences();
        Map<String, Long> calls =
                TestDriver.recorded().stream().collect(Collectors.groupingBy(DriverCall::name, Collectors.counting()));
        assertTrue(calls.size() >= 40, calls::toString);

        calls.forEach((function, count) -> {
            boolean arrived = false;
            for (long n = 1; n <= count; n++) {
                TestDriver.reset();
                TestDriver.failNth(function, n, CL.CL_OUT_OF_HOST_MEMORY);
                arrived |= throwsFrom(function, device);
                assertNothingIsLeft("call " + n + " of " + function, references);
            }
            assertTrue(arrived || function.matches(DISPENSABLE), function + " fails unnoticed");
        });
    }

    /** A program that does not throw has checked its results. */
    private static boolean throwsFrom(String function, CLDevice device) {
        try {
            fullProgram(device);
            return false;
        } catch (CLOutOfHostMemoryException e) {
            // A query on behalf of a command fails in that command's name.
            assertTrue(function.endsWith("Info") || e.getMessage().contains(function), () -> function + ": " + e);
            return true;
        }
    }

    private static void assertNothingIsLeft(String after, long references) {
        try {
            Eventually.holds(
                    "all is let go", () -> TestDriver.live().isEmpty() && Diagnostics.globalReferences() == references);
        } catch (AssertionError e) {
            long extra = Diagnostics.globalReferences() - references;
            throw new AssertionError("After " + after + ": " + TestDriver.live() + " and " + extra + " references", e);
        }
        assertEquals(0, TestDriver.strayReleases(), after);
    }

    private static void fullProgram(CLDevice device) {
        CLContext context = CLContext.create(device);
        CLEventList events = new CLEventList(4);
        try {
            CLCommandQueue queue = device.createCommandQueue();
            CLBuffer<ByteBuffer> buffer = context.createBuffer(noise(PAGE), Mem.USE_BUFFER);
            buffer.registerDestructorCallback(memory -> {});
            CLBuffer<ByteBuffer> copy = context.createByteBuffer(PAGE);
            CLImage2d<ByteBuffer> image = context.createImage2d(zeros(PAGE), 32, 32, RGBA);
            context.createSampler(AddressingMode.CLAMP, FilteringMode.NEAREST, false);

            queue.putWriteBuffer(copy, false, events);
            events.getEvent(0).registerCallback((event, status) -> {});
            queue.putCopyBuffer(buffer, copy, 0, 0, PAGE, events, events).putBarrier();
            queue.putCopyBufferToImage(copy, image, 0, 0, 0, 32, 32)
                    .putReadImage(image, false)
                    .putMarker(events)
                    .flush();
            events.waitForEvents();
            assertEquals(noise(PAGE), image.getBuffer());

            queue.putWriteImage(image, false).putWriteBufferRect(copy, 0, 0, 0, 0, 8, 8, false, null, null);
            queue.putUnmapMemory(copy, queue.putMapBuffer(copy, CLMemory.Map.READ, true));
            queue.putMapImage(image, CLMemory.Map.READ, true);

            CLProgram program = context.createProgram("kernel void k(global int* out, int v) { out[0] = v; }");
            CLKernel kernel = program.build(built -> {}).createCLKernels().get("k");
            CLBuffer<ByteBuffer> part = copy.createSubBuffer(0, 64);
            queue.put1DRangeKernel(kernel.putArg(part).putArg(5), 0, 1, 1)
                    .putReadBuffer(part, false)
                    .finish();
            assertEquals(5, copy.getBuffer().getInt(0));
        } finally {
            try {
                events.release();
            } finally {
                context.release();
            }
        }
    }
}
