package org.ferrocl.lowlevel;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.jogamp.common.nio.PointerBuffer;
import com.jogamp.opencl.llb.CL;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Source, builds and launches. */
final class ProgramChecks extends Rig {
    private static final String FILL = "kernel void fill(global int *out, int v) { out[get_global_id(0)] = v; }";
    private static final String FOREIGN = "// größe 漢字 😀\n" + FILL;

    public void sourceInAnyScriptBuildsAndRuns() {
        long kernel = kernel(program("\uFEFF" + FOREIGN));
        long memory = buffer(bytes(16));
        ok(cl.clSetKernelArg(kernel, 0, 8, bytes(8).putLong(0, memory)));
        ok(cl.clSetKernelArg(kernel, 1, 4, bytes(4).putInt(0, 42)));
        ok(cl.clEnqueueNDRangeKernel(queue, kernel, 1, words(1), words(2), null, 0, null, null));
        assertEquals(bytes(16).putInt(4, 42).putInt(8, 42), contents(memory, 16));
    }

    public void sourceArrivesWholeHoweverItsLengthIsGiven() {
        int bytes = FOREIGN.getBytes(StandardCharsets.UTF_8).length;
        for (PointerBuffer lengths :
                new PointerBuffer[] {null, words(0), words(FOREIGN.length()), words(bytes), words(1 << 20)}) {
            assertEquals(FOREIGN, received(lengths, FOREIGN));
        }
    }

    public void aShorterLengthTakesThatManyCharacters() {
        assertEquals("// größe\n", received(words(8, 1), FOREIGN, "\nrest"));
    }

    public void theCountMustFitTheStringsAndTheirLengths() {
        refused(() -> cl.clCreateProgramWithSource(context, 2, new String[] {FILL}, null, status), "strings", "2");
        refused(() -> cl.clCreateProgramWithSource(context, 2, new String[] {FILL, ""}, words(0), status), "lengths");
        assertEquals(0, cl.clCreateProgramWithSource(context, 1, new String[] {null}, null, status));
        assertEquals(CL.CL_INVALID_VALUE, status.get(0));
    }

    public void argumentsAndWorkSizesMustFitTheirBuffers() {
        long kernel = kernel(program(FILL));
        refused(() -> cl.clSetKernelArg(kernel, 0, 8, bytes(4)), "clSetKernelArg", "arg_value", "8", "4");
        refused(
                () -> cl.clEnqueueNDRangeKernel(queue, kernel, 2, null, words(4), null, 0, null, null),
                "global_work_size");
    }

    public void aFailedBuildTellsItsListener() throws Exception {
        long program = program("kernel void broken( {");
        CompletableFuture<Long> told = new CompletableFuture<>();
        assertEquals(CL.CL_BUILD_PROGRAM_FAILURE, cl.clBuildProgram(program, 1, words(device), "", told::complete));
        assertEquals(program, told.get(30, TimeUnit.SECONDS));
    }

    private long kernel(long program) {
        ok(cl.clBuildProgram(program, 0, null, null, null));
        return created(cl.clCreateKernel(program, "fill", status));
    }

    private String received(PointerBuffer lengths, String... strings) {
        long program = created(cl.clCreateProgramWithSource(context, strings.length, strings, lengths, status));
        ByteBuffer source = bytes(1024);
        ok(cl.clGetProgramInfo(program, CL.CL_PROGRAM_SOURCE, source.capacity(), source, null));
        return text(source);
    }
}
