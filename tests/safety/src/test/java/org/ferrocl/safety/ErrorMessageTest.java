package org.ferrocl.safety;

import static org.ferrocl.safety.Route.PAGE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.jogamp.opencl.CLException.CLBuildProgramFailureException;
import com.jogamp.opencl.CLException.CLInvalidGlobalWorkSizeException;
import com.jogamp.opencl.CLException.CLInvalidKernelArgsException;
import com.jogamp.opencl.CLException.CLInvalidKernelNameException;
import com.jogamp.opencl.CLException.CLInvalidProgramExecutableException;
import com.jogamp.opencl.CLException.CLInvalidWorkGroupSizeException;
import com.jogamp.opencl.CLException.CLMemObjectAllocationFailureException;
import com.jogamp.opencl.CLException.CLMisalignedSubBufferOffsetException;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLProgram;
import com.jogamp.opencl.llb.CL;
import java.util.List;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Test;

/** An error has the stock class, and names the call, the values and the rule. */
class ErrorMessageTest extends OnDevice {
    @Test
    void aBadWorkGroupSizeSaysWhichRuleItBroke() {
        CLKernel kernel = kernel("k").putArg(cell());
        int limit = device.getMaxWorkGroupSize();
        int widest = device.getMaxWorkItemSizes()[0];

        if (isPocl()) {
            refused(
                    CLInvalidWorkGroupSizeException.class,
                    () -> queue.put2DRangeKernel(kernel, 0, 0, 8, 10, 4, 4),
                    "clEnqueueNDRangeKernel",
                    "kernel \"k\"",
                    "global size 10 in dimension 1 is not divisible by local size 4");
        }
        refused(() -> queue.put2DRangeKernel(kernel, 0, 0, limit, 2, limit, 2), 2 * limit + " items", limit + " for ");
        refused(() -> queue.put1DRangeKernel(kernel, 0, 2L * widest, 2L * widest), "limit of 1 to " + widest);
        refused(
                () -> queue.put1DRangeKernel(kernel("fixed").putArg(cell()), 0, 8, 2),
                "reqd_work_group_size is [4, 1, 1]");
        refused(CLInvalidGlobalWorkSizeException.class, () -> queue.put1DRangeKernel(kernel, 0, -1, 0), "[-1]");
    }

    @Test
    void argumentsGoByName() {
        CLKernel kernel = kernel("pair").setArg(1, 1);

        refused(
                CLInvalidKernelArgsException.class,
                () -> queue.putTask(kernel),
                "not set: argument 0 (int* wrong), argument 2 (int two)");
        refused(RuntimeException.class, () -> kernel.setArg(3, 1), "3");
        refused(CLInvalidKernelNameException.class, () -> kernel("pear"), "\"pear\"", "pair");
    }

    @Forked(testDriver = true)
    void anUnsetArgumentThatIsReportedLateIsNamedToo() {
        TestDriver.swallow("clEnqueueTask", "clEnqueueNDRangeKernel");
        TestDriver.fail("clFinish", CL.CL_INVALID_KERNEL_ARGS);

        queue.putTask(kernel("scale").putArg(cell()));

        refused(queue::finish, "earlier launch of kernel \"scale\"", "not set: argument 1 (float factor)");
    }

    @Test
    void aFailedBuildCarriesItsLog() {
        CLProgram program = context.createProgram("kernel void k() { undeclared = 1; }");

        refused(
                CLBuildProgramFailureException.class,
                () -> program.build("-DX=1"),
                "undeclared",
                "-DX=1",
                device.getName());
        refused(CLInvalidProgramExecutableException.class, () -> program.createCLKernel("k"), "built");
    }

    @Test
    void aMisalignedSubBufferGivesTheAlignment() {
        assumeTrue(isPocl());
        refused(
                CLMisalignedSubBufferOffsetException.class,
                () -> context.createBuffer(PAGE).createSubBuffer(1, 64),
                "multiple of " + device.getMemBaseAddrAlign() / Byte.SIZE + " bytes");
    }

    @Forked(testDriver = true)
    void aFailedAllocationGivesTheSizeTheLimitAndWhatIsLive() {
        context.createBuffer(3000);
        context.createBuffer(4000);
        TestDriver.limitMemory(10_000);
        TestDriver.record();

        context.createBuffer(1000);
        assertEquals(List.of(), TestDriver.recorded("clGetDeviceInfo"), "success explains nothing");

        refused(
                CLMemObjectAllocationFailureException.class,
                () -> context.createBuffer(5000),
                "clCreateBuffer",
                "5000 bytes",
                device.getMaxMemAllocSize() + " bytes in one object",
                "3 memory objects of 8000 bytes");
    }
}
