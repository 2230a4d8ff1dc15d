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
import java.util.Set;
import java.util.TreeSet;
import org.ferrocl.Diagnostics;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.TestDriver;

/** Fails each OpenCL call of a full program in turn. */
class DriverFailureTest {
    /** A program goes on without these: they tidy up, or feed a check or a cache that it can do without. */
    private static final String DISPENSABLE = "clRelease.*|clGetKernelArgInfo|clGetEventInfo";

    @Forked(testDriver = true)
    void eachFailureArrivesAndLeavesNothingBehind() {
        CLDevice device = CLPlatform.getDefault().getMaxFlopsDevice();
        fullProgram(device);
        long references = Diagnostics.globalReferences();
        Set<String> thrownBy = new TreeSet<>();

        for (int call = 1; ; call++) {
            TestDriver.reset();
            TestDriver.failNth(TestDriver.ANY, call, CL.CL_OUT_OF_HOST_MEMORY);
            try {
                fullProgram(device);
                if (TestDriver.failed().isEmpty()) {
                    break;
                }
                assertTrue(TestDriver.failed().get(0).matches(DISPENSABLE), "swallowed: " + TestDriver.failed());
            } catch (CLOutOfHostMemoryException e) {
                String function = TestDriver.failed().get(0);
                assertTrue(e.getMessage().contains(function), () -> function + " is missing from: " + e);
                thrownBy.add(function);
            }
            assertNothingIsLeft("call " + call + ", " + TestDriver.failed(), references);
        }

        assertTrue(thrownBy.size() >= 25, thrownBy::toString);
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
