package org.ferrocl.jocl;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLException;
import com.jogamp.opencl.CLException.CLInvalidArgSizeException;
import com.jogamp.opencl.CLException.CLInvalidArgValueException;
import com.jogamp.opencl.CLException.CLInvalidKernelArgsException;
import com.jogamp.opencl.CLImage2d;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLSampler;
import java.nio.LongBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Every kind of argument, by the value that the kernel sees. */
class KernelArgumentsTest extends OnDevice {
    private static final String MORE = """
            typedef struct { int count; float scale; } Settings;
            kernel void vectors(global long *out, char c, char2 b, short3 s, int4 i, long2 l, float3 f, double2 d, Settings t) {
                out[0] = c; out[1] = b.y; out[2] = s.z; out[3] = i.w; out[4] = l.y; out[5] = f.z; out[6] = d.y;
                out[7] = t.count * t.scale;
            }
            kernel void sample(global int *out, read_only image2d_t image, sampler_t sampler) {
                out[0] = read_imageui(image, sampler, (int2) (5, 0)).x;
            }
            kernel void optional(global int *out, global int *in) { out[0] = in ? in[0] : -1; }
            kernel __attribute__((reqd_work_group_size(2, 1, 1))) void paired(global int *out) { out[0] = 1; }
            """;

    private CLKernel more(String name) {
        return context.createProgram(MORE).build().createCLKernel(name);
    }

    private void assertSees(CLKernel kernel, long... expected) {
        CLBuffer<LongBuffer> out = context.createLongBuffer(expected.length);
        queue.putTask(kernel.setArgs(out)).putReadBuffer(out, true);
        assertEquals(LongBuffer.wrap(expected), out.getBuffer());
    }

    @Test
    void scalars() {
        CLKernel kernel = kernel("scalars").putArgs(context.createBuffer(8));
        kernel.putArg((short) -3)
                .putArg(-4)
                .putArg(1L << 40)
                .putArg(2.5f)
                .putArg(-3.5)
                .putNullArg(4);
        assertEquals(7, kernel.position());
        assertSees(kernel, -3, -4, 1L << 40, 5, -7);
        assertSees(kernel.setArgs(context.createBuffer(8), (short) 1, 2, 3L, 4f, 5.0), 1, 2, 3, 8, 10);
        assertRefused(IndexOutOfBoundsException.class, () -> kernel.putArg(1), "7 arguments", "rewind()");
        assertRefused(IllegalArgumentException.class, () -> kernel.setArgs("text"), "text", "argument 0");
        assertEquals(0, kernel.rewind().position());
    }

    @Test
    void bytesVectorsAndStructs() {
        CLKernel kernel = more("vectors")
                .putArg(context.createBuffer(8))
                .putByteArg((byte) -1)
                .putArg(new byte[] {0, 2})
                .putArg(new short[] {0, 0, 3})
                .putArg(new int[] {0, 0, 0, 4})
                .putArg(new long[] {0, 5})
                .putArg(new float[] {0, 0, 6})
                .putArg(new double[] {0, 7})
                .putArg(direct(12).putInt(9).putInt(4).putFloat(2).position(4));
        assertSees(kernel, -1, 2, 3, 4, 5, 6, 7, 8);
        assertRefused(CLInvalidArgSizeException.class, () -> kernel.setArg(4, new int[2]), "int4", "8 bytes");
    }

    @Test
    void samplersAndHandles() {
        CLSampler sampler =
                context.createSampler(CLSampler.AddressingMode.CLAMP_TO_EDGE, CLSampler.FilteringMode.NEAREST, false);
        assertEquals(CLSampler.AddressingMode.CLAMP_TO_EDGE, sampler.getAddressingMode());
        assertEquals(CLSampler.FilteringMode.NEAREST, sampler.getFilteringMode());
        assertFalse(sampler.hasNormalizedCoords());
        CLImage2d<?> image =
                context.createImage2d(direct(new byte[] {1, 0, 0, 0, 9, 0, 0, 0}), 2, 1, RGBA8, Mem.COPY_BUFFER);
        CLKernel kernel =
                more("sample").putArg(context.createBuffer(4)).putArg(image).putArg(sampler);
        assertEquals(9, resultOf(kernel));
        assertEquals(9, resultOf(kernel.clone().setArg(1, image.ID).setArg(2, sampler.ID)));
    }

    @Test
    void aNullPointer() {
        assertEquals(-1, resultOf(more("optional").setNullArg(1, Long.BYTES)));
    }

    @Test
    void wideValuesCanBeNarrowed() {
        assertEquals(7, resultOf(kernel("store").setForce32BitArgs(true).setArg(1, 7L)));
        assertEquals(
                2.5f,
                Float.intBitsToFloat(
                        resultOf(kernel("f").setForce32BitArgs(true).clone().setArg(1, 2.5))));
    }

    @Test
    void anIntIsAFloatOnlyIfItsBitsLookLikeOne() {
        CLKernel kernel = kernel("f");
        assertRefused(CLInvalidArgValueException.class, () -> kernel.setArg(1, 3), "float value");
        assertEquals(42f, Float.intBitsToFloat(resultOf(kernel.setArg(1, Float.floatToRawIntBits(42f)))));
        assertEquals(0, resultOf(kernel.setArg(1, 0)));
    }

    @Test
    void aLaunchExplainsItsArguments() {
        CLKernel kernel = kernel("scalars")
                .putArg(context.createBuffer(40))
                .putArg((short) 1)
                .putArg(2)
                .putArg(3L);
        assertRefused(
                CLInvalidKernelArgsException.class, () -> queue.putTask(kernel), "float f", "double d", "scratch");
        assertRefused(
                CLException.class,
                () -> queue.putTask(kernel.putArg(4f).putArg(5.0).putNullArg(1 << 30)),
                "local memory",
                "scratch");
    }

    @Test
    void aKernelDescribesItself() {
        CLKernel kernel = more("paired");
        assertEquals(
                List.of("paired", 1, "out", "int*"),
                List.of(kernel.name, kernel.numArgs, kernel.getArgName(0), kernel.getArgTypeName(0)));
        assertArrayEquals(new long[] {2, 1, 1}, kernel.getCompileWorkGroupSize(device));
        assertTrue(kernel.getWorkGroupSize(device) >= 2 && kernel.getPreferredWorkGroupSizeMultiple(device) >= 1);
        assertNotEquals(kernel, kernel.clone());
    }
}
