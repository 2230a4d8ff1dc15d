package org.ferrocl.lwjgl;

import static org.ferrocl.lwjgl.Rig.pointers;
import static org.lwjgl.opencl.CL10.CL_COMPLETE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE;
import static org.lwjgl.opencl.CL10.CL_FALSE;
import static org.lwjgl.opencl.CL10.CL_MAP_READ;
import static org.lwjgl.opencl.CL10.CL_TRUE;
import static org.lwjgl.opencl.CL10.clCreateBuffer;
import static org.lwjgl.opencl.CL10.clCreateKernel;
import static org.lwjgl.opencl.CL10.clEnqueueMapBuffer;
import static org.lwjgl.opencl.CL10.clEnqueueNDRangeKernel;
import static org.lwjgl.opencl.CL10.clEnqueueReadBuffer;
import static org.lwjgl.opencl.CL10.clEnqueueUnmapMemObject;
import static org.lwjgl.opencl.CL10.clEnqueueWriteBuffer;
import static org.lwjgl.opencl.CL10.clFinish;
import static org.lwjgl.opencl.CL10.clFlush;
import static org.lwjgl.opencl.CL10.clGetDeviceInfo;
import static org.lwjgl.opencl.CL10.clReleaseEvent;
import static org.lwjgl.opencl.CL10.clReleaseMemObject;
import static org.lwjgl.opencl.CL10.clRetainMemObject;
import static org.lwjgl.opencl.CL10.clSetKernelArg;
import static org.lwjgl.opencl.CL11.clCreateUserEvent;
import static org.lwjgl.opencl.CL11.clSetEventCallback;
import static org.lwjgl.opencl.CL11.clSetUserEventStatus;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CLEvent;
import org.lwjgl.opencl.CLEventCallback;
import org.lwjgl.opencl.CLKernel;
import org.lwjgl.opencl.CLMem;

/** What {@link CallCost} times, by name. Each makes its call as many times as it is told. */
public final class Calls implements Supplier<Map<String, IntConsumer>> {
    private final Rig rig = new Rig();
    private final Map<String, IntConsumer> calls = new LinkedHashMap<>();

    @Override
    public Map<String, IntConsumer> get() {
        CLMem buffer = rig.buffer(new int[16]);
        CLKernel kernel =
                clCreateKernel(rig.build(rig.program(Rig.SOURCE)), "k", null).setArg(0, buffer);
        ByteBuffer host = BufferUtils.createByteBuffer(64);
        PointerBuffer one = pointers(1);

        add("clSetKernelArg", () -> clSetKernelArg(kernel, 0, buffer));
        add("clGetDeviceInfo", () -> clGetDeviceInfo(rig.device, CL_DEVICE_TYPE, host, null));
        add("clRetainMemObject, clReleaseMemObject", () -> {
            clRetainMemObject(buffer);
            clReleaseMemObject(buffer);
        });
        add("clCreateBuffer, clReleaseMemObject", () -> clReleaseMemObject(clCreateBuffer(rig.context, 0, 64, null)));
        add("clFinish, idle queue", () -> clFinish(rig.queue));
        add(
                "clEnqueueWriteBuffer, queued",
                () -> clEnqueueWriteBuffer(rig.queue, buffer, CL_FALSE, 0, host, null, null));
        add(
                "clEnqueueReadBuffer, blocking",
                () -> clEnqueueReadBuffer(rig.queue, buffer, CL_TRUE, 0, host, null, null));
        add(
                "clEnqueueNDRangeKernel, queued",
                () -> clEnqueueNDRangeKernel(rig.queue, kernel, 1, null, one, null, null, null));
        add("clEnqueueMapBuffer, unmap", () -> {
            ByteBuffer mapping = clEnqueueMapBuffer(rig.queue, buffer, CL_TRUE, CL_MAP_READ, 0, 64, null, null, null);
            clEnqueueUnmapMemObject(rig.queue, buffer, mapping, null, null);
        });
        add("listener of a user event", this::listen);
        calls.put("listener of a queued command", times -> listenToWrites(buffer, host, times));
        return calls;
    }

    private void listen() {
        CLEvent event = clCreateUserEvent(rig.context, null);
        clSetEventCallback(event, CL_COMPLETE, new CLEventCallback() {
            @Override
            protected void handleMessage(CLEvent source, int status) {}
        });
        clSetUserEventStatus(event, CL_COMPLETE);
        clReleaseEvent(event);
    }

    /** The commands wait for a gate, so that the driver calls each listener from a thread of its own. */
    private void listenToWrites(CLMem buffer, ByteBuffer host, int times) {
        Semaphore heard = new Semaphore(0);
        CLEventCallback listener = new CLEventCallback() {
            @Override
            protected void handleMessage(CLEvent source, int status) {
                heard.release();
            }
        };
        CLEvent gate = clCreateUserEvent(rig.context, null);
        PointerBuffer waits = pointers(gate.getPointer());
        PointerBuffer done = pointers(0);
        List<CLEvent> events = new ArrayList<>(List.of(gate));
        for (int i = 0; i < times; i++) {
            clEnqueueWriteBuffer(rig.queue, buffer, CL_FALSE, 0, host, i == 0 ? waits : null, done);
            CLEvent event = rig.queue.getCLEvent(done.get(0));
            clSetEventCallback(event, CL_COMPLETE, listener);
            events.add(event);
        }
        clSetUserEventStatus(gate, CL_COMPLETE);
        clFlush(rig.queue);
        heard.acquireUninterruptibly(times);
        events.forEach(CL10::clReleaseEvent);
    }

    private void add(String name, Runnable call) {
        calls.put(name, times -> {
            for (int i = 0; i < times; i++) {
                call.run();
            }
            clFinish(rig.queue);
        });
    }
}
