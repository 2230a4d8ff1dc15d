package org.ferrocl.lwjgl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.ferrocl.lwjgl.Rig.bytes;
import static org.ferrocl.lwjgl.Rig.ints;
import static org.ferrocl.lwjgl.Rig.pointers;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lwjgl.opencl.CL10.CL_PROGRAM_BINARY_SIZES;
import static org.lwjgl.opencl.CL10.CL_PROGRAM_SOURCE;
import static org.lwjgl.opencl.CL10.CL_SUCCESS;
import static org.lwjgl.opencl.CL10.clCreateProgramWithBinary;
import static org.lwjgl.opencl.CL10.clCreateProgramWithSource;
import static org.lwjgl.opencl.CL10.clGetProgramInfo;
import static org.lwjgl.opencl.CL12.clCompileProgram;
import static org.lwjgl.opencl.CL12.clCompileProgramMulti;
import static org.lwjgl.opencl.CL12.clLinkProgram;
import static org.lwjgl.opencl.Util.checkCLError;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.function.ToIntFunction;
import org.ferrocl.testing.DriverCall;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Test;
import org.lwjgl.BufferUtils;
import org.lwjgl.MemoryUtil;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CLProgram;

/** Each way in which the jar passes sources, binaries and header names. */
class ProgramTest extends OnRig {
    private static final String HEAD = Rig.SOURCE.substring(0, 20);
    private static final String TAIL = Rig.SOURCE.substring(20);

    private final IntBuffer status = ints(1);

    private void assertRuns(CLProgram program) {
        assertEquals(42, rig.run(rig.build(program)));
    }

    @Test
    void sourceInOnePiece() {
        assertRuns(clCreateProgramWithSource(rig.context, Rig.SOURCE, null));
        assertRuns(clCreateProgramWithSource(
                rig.context, bytes("@@" + Rig.SOURCE + "@@").position(2).limit(2 + Rig.SOURCE.length()), null));
    }

    @Test
    void sourceInSeveralPieces() {
        assertRuns(clCreateProgramWithSource(rig.context, new String[] {HEAD, TAIL}, null));
        assertRuns(clCreateProgramWithSource(rig.context, new ByteBuffer[] {bytes(HEAD), bytes(TAIL)}, null));
        assertRuns(clCreateProgramWithSource(
                rig.context, bytes(Rig.SOURCE + "@@"), pointers(HEAD.length(), TAIL.length()), null));
    }

    @Test
    void sourceBytesInAnyScriptArriveWhole() {
        assertRuns(clCreateProgramWithSource(rig.context, bytes("// déjà 漢字 \uD83D\uDE80\r\n" + Rig.SOURCE), null));
    }

    @Test
    void aByteOrderMarkNeverReachesTheCompiler() {
        String marked = "\uFEFF" + Rig.SOURCE;

        assertEquals(Rig.SOURCE, rig.program(marked).getInfoString(CL_PROGRAM_SOURCE));
        assertEquals(
                Rig.SOURCE,
                clCreateProgramWithSource(rig.context, bytes(marked), null).getInfoString(CL_PROGRAM_SOURCE));
        assertRuns(clCreateProgramWithSource(rig.context, new ByteBuffer[] {bytes("\uFEFF"), bytes(marked)}, null));
    }

    /** To OpenCL a length of 0 means a C string, which the jar's scratch memory does not hold. */
    @Test
    void anEmptyStringAddsNothingToTheSource() {
        assertRuns(clCreateProgramWithSource(rig.context, new String[] {HEAD, "", TAIL}, null));
        assertNull(rig.program("").getInfoString(CL_PROGRAM_SOURCE), "the jar's word for an empty text");
    }

    @Test
    void aSourceBufferThatWasNotFlippedIsReadUpToItsEnd() {
        ByteBuffer full = bytes(Rig.SOURCE + "@@").slice(0, Rig.SOURCE.length()).position(Rig.SOURCE.length());
        assertRuns(clCreateProgramWithSource(rig.context, new ByteBuffer[] {full}, null));
    }

    @Test
    void aHeapBufferIsRefused() {
        ByteBuffer[] sources = {bytes(HEAD), ByteBuffer.wrap(TAIL.getBytes(UTF_8))};
        Exception refusal = assertThrows(
                IllegalArgumentException.class, () -> clCreateProgramWithSource(rig.context, sources, null));
        assertTrue(refusal.getMessage().contains("buffer 1 of the array is not direct"), refusal.getMessage());
    }

    @Test
    void binariesGoOutAndComeBack() {
        CLProgram built = rig.build(rig.program(Rig.SOURCE));
        int size = (int) built.getInfoSizeArray(CL_PROGRAM_BINARY_SIZES)[0];
        ByteBuffer packed = BufferUtils.createByteBuffer(size);
        ByteBuffer[] separate = {BufferUtils.createByteBuffer(size)};

        checkCLError(clGetProgramInfo(built, pointers(size), packed, null));
        checkCLError(clGetProgramInfo(built, separate, null));

        assertRuns(clCreateProgramWithBinary(rig.context, rig.device, packed, status, null));
        assertRuns(clCreateProgramWithBinary(rig.context, rig.devices(), pointers(size), packed, status, null));
        assertRuns(clCreateProgramWithBinary(rig.context, rig.devices(), separate, status, null));
        assertEquals(CL_SUCCESS, status.get(0));
    }

    @Test
    void aBinaryLargerThanItsBufferIsRefused() {
        CLProgram built = rig.build(rig.program(Rig.SOURCE));
        ByteBuffer small = BufferUtils.createByteBuffer(16);

        assertThrows(IllegalArgumentException.class, () -> clGetProgramInfo(built, pointers(16), small, null));
        Exception refusal = assertThrows(
                IllegalArgumentException.class, () -> clGetProgramInfo(built, new ByteBuffer[] {small}, null));

        assertTrue(refusal.getMessage().contains("room for 16"), refusal.getMessage());
        assertEquals(BufferUtils.createByteBuffer(16), small);
    }

    @Test
    void packedBinariesAreCutAtTheirLengths() {
        ByteBuffer packed = bytes("abcde");
        long start = MemoryUtil.getAddress(packed);
        TestDriver.swallow("clCreateProgramWithBinary");
        TestDriver.record();

        long device = rig.device.getPointer();
        clCreateProgramWithBinary(rig.context, pointers(device, device), pointers(2, 3), packed, ints(0, 0), null);

        DriverCall call = TestDriver.recorded("clCreateProgramWithBinary").get(0);
        assertEquals(List.of(start, start + 2), call.longs("binaries"));
        assertEquals(List.of(2L, 3L), call.longs("lengths"));
    }

    @Test
    void headersGoByTheirNames() {
        long first = rig.program("#define A 40").getPointer();
        PointerBuffer both = pointers(first, rig.program("#define B 2").getPointer());
        String source = "#include \"a.h\"\n#include \"bb.h\"\n" + Rig.SOURCE.replace("42", "A + B");
        ByteBuffer none = bytes("\0");

        assertLinks(
                source,
                program -> clCompileProgramMulti(program, rig.devices(), none, both, bytes("a.h\0bb.h\0"), null));
        assertLinks(
                source,
                program -> clCompileProgram(
                        program, rig.devices(), none, both, new ByteBuffer[] {bytes("a.h\0"), bytes("bb.h\0")}, null));
        assertLinks(
                source.replace("#include \"bb.h\"", ""),
                program -> clCompileProgram(
                        program, rig.devices(), bytes("-DB=2\0"), pointers(first), bytes("a.h\0"), null));
    }

    private void assertLinks(String source, ToIntFunction<CLProgram> compile) {
        CLProgram object = rig.program(source);
        checkCLError(compile.applyAsInt(object));
        CLProgram linked = clLinkProgram(rig.context, rig.devices(), "", pointers(object.getPointer()), null, status);
        assertEquals(42, rig.run(linked));
    }
}
