package org.ferrocl.transfers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLProgram;
import com.jogamp.opencl.CLUserEvent;
import java.nio.IntBuffer;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Test;

/** NVIDIA's driver gets a released kernel back only when it is done with the kernel's launches. */
class ReleasedKernelTest extends OnRig {
    private final CLBuffer<IntBuffer> sum = rig.context.createIntBuffer(1);
    private final CLProgram program = rig.context
            .createProgram("kernel void add(global int* sum) { *sum += AMOUNT; }")
            .build("-DAMOUNT=1");

    ReleasedKernelTest() {
        rig.queue.putWriteBuffer(sum, true);
    }

    private void launchAndRelease(CLEventList after) {
        CLKernel kernel = program.createCLKernel("add").putArg(sum);
        rig.queue.putTask(kernel, after, null);
        kernel.release();
    }

    private int sum() {
        rig.queue.putReadBuffer(sum, true);
        return sum.getBuffer().get(0);
    }

    private static long liveKernels() {
        return TestDriver.live(TestDriver.Kind.KERNEL);
    }

    /** With a launch of its own, PoCL would count a second reference to it, which NVIDIA's driver does not. */
    @Test
    void itOutlastsCommandsThatAreHeldUpAndThenGoesWithNoFurtherCall() {
        assumeTestDriver();
        Eventually.holds("the kernels of earlier tests are gone", () -> liveKernels() == 0);
        CLUserEvent gate = CLUserEvent.create(rig.context);
        TestDriver.reset();
        rig.queue.putWaitForEvents(new CLEventList(gate), false);
        program.createCLKernel("add").release();
        Eventually.holds("the janitor has been round", () -> TestDriver.count("clEnqueueMarker") > 0);
        assertEquals(1, liveKernels());

        gate.setComplete();
        Eventually.holds("the kernel is gone", () -> liveKernels() == 0);
    }

    @Test
    void launchesBehindUserEventsAllRun() {
        for (int i = 0; i < 1000; i++) {
            CLUserEvent gate = CLUserEvent.create(rig.context);
            launchAndRelease(new CLEventList(gate));
            gate.setComplete().release();
        }
        assertEquals(1000, sum());
    }

    @Test
    void itsProgramCanBeRebuiltAtOnce() {
        launchAndRelease(null);
        rig.queue.finish();
        program.build("-DAMOUNT=10");
        launchAndRelease(null);
        assertEquals(11, sum());
    }

    @Test
    void itsProgramCanBeRebuiltWhileOtherCommandsAreHeldUp() {
        CLUserEvent gate = CLUserEvent.create(rig.context);
        rig.queue.putWriteBuffer(sum, false, new CLEventList(gate), null);
        program.createCLKernel("add").release();
        program.build("-DAMOUNT=10");
        gate.setComplete();
        launchAndRelease(null);
        assertEquals(10, sum());
    }

    @Test
    void itGoesWithItsContext() {
        assumeTestDriver();
        Eventually.holds("the kernels of earlier tests are gone", () -> liveKernels() == 0);
        launchAndRelease(null);
        rig.queue.finish();
        rig.context.release();
        assertEquals(0, liveKernels());
    }

    @Test
    void aKernelForEachLaunchDoesNotPileUp() {
        assumeTestDriver();
        for (int i = 0; i < 10_000; i++) {
            launchAndRelease(null);
            rig.queue.finish();
        }
        assertTrue(liveKernels() < 5000, liveKernels() + " kernels are live");
    }
}
