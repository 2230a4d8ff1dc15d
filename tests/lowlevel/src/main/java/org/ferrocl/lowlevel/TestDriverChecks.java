package org.ferrocl.lowlevel;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.jogamp.opencl.llb.CL;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.ferrocl.testing.TestDriver;

/** What PoCL alone cannot show. */
final class TestDriverChecks extends Rig {
    public void anErrorHandlerGetsTheMessageAndThePrivateData() throws Exception {
        CompletableFuture<List<Object>> told = new CompletableFuture<>();
        long watched = created(cl.clCreateContextFromType(
                words(CL.CL_CONTEXT_PLATFORM, platform, 0),
                CL.CL_DEVICE_TYPE_ALL,
                (message, data, size) -> told.complete(List.of(message, data, size)),
                status));
        byte[] data = {1, 2, 3};
        assertEquals(1, TestDriver.fireContextError(watched, "überlastet 😀", data));
        assertEquals(List.of("überlastet 😀", ByteBuffer.wrap(data), 3L), told.get(30, TimeUnit.SECONDS));
        ok(cl.clReleaseContext(watched));
    }

    public void buildOptionsReachTheDriverInUtf8() {
        long program = program("kernel void k() {}");
        TestDriver.swallow("clBuildProgram");
        TestDriver.record();
        ok(cl.clBuildProgram(program, 0, null, "-I /größe/😀", null));
        assertEquals(
                "-I /größe/😀", TestDriver.recorded("clBuildProgram").get(0).text("options"));
        TestDriver.reset();
    }
}
