package org.ferrocl.lowlevel;

import com.jogamp.common.nio.PointerBuffer;
import com.jogamp.opencl.llb.CL;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** The calls that {@link CallCost} times: for each, a batch that returns its nanoseconds. */
public final class Calls extends Rig implements Supplier<Map<String, LongSupplier>> {
    static final int BATCH = 200;

    private final Map<String, LongSupplier> batches = new LinkedHashMap<>();
    private final ByteBuffer host = bytes(64);
    private final PointerBuffer event = words(0);
    private final long memory = buffer(host);
    private final long program = program("kernel void k(global int *out, int v) { *out = v; }");
    private final long kernel;

    public Calls() {
        ok(cl.clBuildProgram(program, 0, null, null, null));
        kernel = created(cl.clCreateKernel(program, "k", status));
        ok(cl.clSetKernelArg(kernel, 0, 8, bytes(8).putLong(0, memory)));
    }

    @Override
    public Map<String, LongSupplier> get() {
        addQueries();
        addObjects();
        addCommands();
        return batches;
    }

    private void addQueries() {
        PointerBuffer size = words(0);
        long user = created(cl.clCreateUserEvent(context, status));
        ok(cl.clSetUserEventStatus(user, CL.CL_COMPLETE));
        PointerBuffer complete = words(user);
        add("set an argument", () -> cl.clSetKernelArg(kernel, 1, 4, host));
        add("query a device", () -> cl.clGetDeviceInfo(device, CL.CL_DEVICE_TYPE, 8, host, size));
        add("query an event", () -> cl.clGetEventInfo(user, CL.CL_EVENT_COMMAND_EXECUTION_STATUS, 4, host, null));
        add("wait for a complete event", () -> cl.clWaitForEvents(1, complete));
        add("listen to a complete event", () -> cl.clSetEventCallback(user, CL.CL_COMPLETE, (id, state) -> {}));
        add("retain and release an event", () -> cl.clRetainEvent(user) | cl.clReleaseEvent(user));
    }

    private void addObjects() {
        add("retain and release a buffer", () -> cl.clRetainMemObject(memory) | cl.clReleaseMemObject(memory));
        add(
                "create and release a buffer",
                () -> cl.clReleaseMemObject(cl.clCreateBuffer(context, 0, 64, null, status)));
        add("create and release a kernel", () -> cl.clReleaseKernel(cl.clCreateKernel(program, "k", status)));
        add("create, set and release a user event", () -> {
            long user = cl.clCreateUserEvent(context, status);
            return cl.clSetUserEventStatus(user, CL.CL_COMPLETE) | cl.clReleaseEvent(user);
        });
    }

    private void addCommands() {
        PointerBuffer one = words(1);
        add("flush an idle queue", () -> cl.clFlush(queue));
        add("finish an idle queue", () -> cl.clFinish(queue));
        add("write 64 bytes", () -> cl.clEnqueueWriteBuffer(queue, memory, 0, 0, 64, host, 0, null, null));
        add("read 64 bytes", () -> cl.clEnqueueReadBuffer(queue, memory, 0, 0, 64, host, 0, null, null));
        add("write 64 bytes, blocking", () -> write(memory, 64, host));
        add("read 64 bytes, blocking", () -> read(memory, 64, host));
        add("copy 32 bytes", () -> cl.clEnqueueCopyBuffer(queue, memory, memory, 0, 32, 32, 0, null, null));
        add("launch", () -> cl.clEnqueueNDRangeKernel(queue, kernel, 1, null, one, one, 0, null, null));
        add(
                "launch with an event",
                () -> cl.clEnqueueNDRangeKernel(queue, kernel, 1, null, one, one, 0, null, event)
                        | cl.clReleaseEvent(event.get(0)));
        add(
                "launch with a listener",
                () -> cl.clEnqueueNDRangeKernel(queue, kernel, 1, null, one, one, 0, null, event)
                        | cl.clSetEventCallback(event.get(0), CL.CL_COMPLETE, (id, state) -> {})
                        | cl.clReleaseEvent(event.get(0)));
        add("map and unmap", () -> {
            ByteBuffer mapped = cl.clEnqueueMapBuffer(queue, memory, 1, CL.CL_MAP_READ, 0, 64, 0, null, null, status);
            return cl.clEnqueueUnmapMemObject(queue, memory, mapped, 0, null, null);
        });
    }

    private void add(String name, IntSupplier call) {
        batches.put(name, () -> {
            int statuses = 0;
            long start = System.nanoTime();
            for (int i = 0; i < BATCH; i++) {
                statuses |= call.getAsInt();
            }
            statuses |= cl.clFinish(queue);
            long time = System.nanoTime() - start;
            ok(statuses);
            return time;
        });
    }
}
