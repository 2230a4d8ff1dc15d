package org.ferrocl.transfers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLKernel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ferrocl.testing.Fork;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceTest {
    private static final int BYTES = 1 << 20;

    @TempDir
    Path folder;

    private List<JsonObject> trace(int launches) throws IOException {
        Path file = folder.resolve("a tracé.json");
        Fork.of(Traced.class, "" + launches)
                .env("FERROCL_TRACE", file.toString())
                .succeed();
        JsonObject trace = new GsonBuilder()
                .setStrictness(Strictness.STRICT)
                .create()
                .fromJson(Files.readString(file), JsonObject.class);
        return trace.getAsJsonArray("traceEvents").asList().stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }

    private static List<JsonObject> named(String name, List<JsonObject> events) {
        return events.stream()
                .filter(event -> event.get("name").getAsString().equals(name))
                .toList();
    }

    @Test
    void eachCommandIsOnItsQueuesTrackInDeviceTime() throws IOException {
        List<JsonObject> events = trace(5000);
        JsonObject write = named("WriteBuffer", events).get(0);
        JsonObject read = named("ReadBuffer", events).get(0);
        List<JsonObject> kernels = named("twice", events);

        assertEquals(5000, kernels.size());
        assertEquals(2, named("thread_name", events).size());
        assertEquals(write.get("tid"), kernels.get(0).get("tid"));
        assertTrue(!write.get("tid").equals(read.get("tid")));
        assertTrue(write.get("ts").getAsDouble() < kernels.get(0).get("ts").getAsDouble());
        JsonObject details = write.getAsJsonObject("args");
        assertEquals(BYTES, details.get("bytes").getAsInt());
        assertEquals(
                BYTES / write.get("dur").getAsDouble() / 1e3,
                details.get("GB/s").getAsDouble(),
                0.01);
    }

    @Test
    void aFileThatCannotBeWrittenIsReportedAndTheProgramRuns() {
        String file = folder.resolve("missing/trace.json").toString();
        assertTrue(
                Fork.of(Traced.class, "1").env("FERROCL_TRACE", file).succeed().contains("cannot write " + file));
    }

    /** Ends with a command in flight, and releases nothing. */
    static final class Traced {
        private Traced() {}

        public static void main(String[] arguments) {
            Rig rig = new Rig();
            CLCommandQueue second = rig.context.getMaxFlopsDevice().createCommandQueue();
            CLBuffer<?> buffer = rig.context.createByteBuffer(BYTES);
            CLKernel kernel = rig.context
                    .createProgram("kernel void twice(global int *a) { a[get_global_id(0)] *= 2; }")
                    .build()
                    .createCLKernel("twice")
                    .putArg(buffer);
            rig.queue.putWriteBuffer(buffer, false);
            for (int i = Integer.parseInt(arguments[0]); i > 0; i--) {
                rig.queue.put1DRangeKernel(kernel, 0, 64, 0);
            }
            rig.queue.finish();
            second.putReadBuffer(buffer, false);
        }
    }
}
