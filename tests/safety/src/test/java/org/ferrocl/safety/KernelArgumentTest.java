package org.ferrocl.safety;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLException.CLInvalidArgSizeException;
import com.jogamp.opencl.CLException.CLInvalidArgValueException;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLProgram;
import java.nio.IntBuffer;
import org.junit.jupiter.api.Test;

/** Only an argument that would crash or give a wrong result is refused. */
class KernelArgumentTest extends OnDevice {
    @Test
    void anIntForAFloatIsRefusedOnlyIfItReadsAsNoNumber() {
        CLKernel kernel = kernel("scale").setArg(1, 2f);
        for (int value : new int[] {3, -1, (1 << 23) - 1}) {
            refused(
                    CLInvalidArgValueException.class,
                    () -> kernel.setArg(1, value),
                    "float factor",
                    "the int " + value);
            refused(() -> kernel.rewind().putArg(cell()).putArg(value), "float factor");
            refused(() -> kernel.setArgs(cell(), value), "float factor");
        }
        assertEquals(2f, Float.intBitsToFloat(resultOf(kernel)));

        for (float value : new float[] {42f, 0f, -0f, Float.MIN_NORMAL, Float.NEGATIVE_INFINITY}) {
            assertEquals(value, Float.intBitsToFloat(resultOf(kernel.setArg(1, Float.floatToRawIntBits(value)))));
        }
    }

    /** NVIDIA's compiler fails on this if it is asked for parameter names. */
    @Test
    void aKernelWithoutParametersBuilds() {
        CLProgram program =
                context.createProgram("kernel void none() {} kernel void k(global int* out) { out[0] = 5; }");
        assertEquals(5, resultOf(program.build().createCLKernel("k")));
    }

    @Test
    void anyOtherScalarOfTheRightSizePasses() {
        assertEquals(
                0, resultOf(kernel("pair").setArg(1, Float.intBitsToFloat(1)).setArg(2, 2)));
        refused(CLInvalidArgSizeException.class, () -> kernel("scale").setArg(1, 2.0), "8 bytes", "float factor");
    }

    @Test
    void aHandlePassesForABufferButANumberDoesNot() {
        CLBuffer<IntBuffer> out = cell();
        CLKernel kernel = kernel("k").setArg(0, out.ID);

        refused(() -> kernel.setArg(0, 12345L), "int* out");
        refused(() -> kernel.setArg(0, 1L << 20), "int* out");
        refused(() -> kernel.setArg(0, 1.5), "int* out");

        queue.putTask(kernel);
        assertEquals(5, valueOf(out));
    }

    @Test
    void anImageOrASamplerIsNeitherNullNorAnotherObject() {
        CLKernel kernel = kernel("pixel");
        for (int index : new int[] {1, 2}) {
            String name = index == 1 ? "picture" : "how";
            refused(() -> kernel.setArg(index, cell()), name);
            refused(() -> kernel.setArg(index, 0L), name);
            refused(() -> kernel.setNullArg(index, 8), name);
        }
    }

    @Test
    void moreLocalMemoryThanExistsIsRefused() {
        CLKernel kernel = kernel("scratch").putArg(cell());

        refused(() -> queue.putTask(kernel.setNullArg(1, 1 << 30)), "room", Long.toString(device.getLocalMemSize()));
        refused(() -> kernel.setNullArg(1, -1), "room");

        assertEquals(9, resultOf(kernel.setNullArg(1, (int) device.getLocalMemSize() / 2)));
    }
}
