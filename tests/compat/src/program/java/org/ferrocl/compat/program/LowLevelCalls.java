package org.ferrocl.compat.program;

import com.jogamp.common.nio.CachedBufferFactory;
import com.jogamp.common.nio.PointerBuffer;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLPlatform;
import com.jogamp.opencl.CLProgram;
import com.jogamp.opencl.CLUserEvent;
import com.jogamp.opencl.llb.CL;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The low-level interface, mixed with high-level objects, and the high-level calls that take GlueGen's types. */
final class LowLevelCalls extends Calls {
    private final CL cl = w.context.getCL();
    private final long queue = w.queue.ID;

    LowLevelCalls(World world) {
        super(world);
    }

    @Override
    void declare() {
        queries();
        transfers();
        objects();
        launches();
    }

    private static PointerBuffer sizes(long... values) {
        PointerBuffer buffer = PointerBuffer.allocateDirect(values.length);
        for (int i = 0; i < values.length; i++) {
            buffer.put(i, values[i]);
        }
        return buffer;
    }

    private static IntBuffer status() {
        return World.direct(4).asIntBuffer().put(0, 99);
    }

    private Object info(Query query, long object, int name) {
        ByteBuffer value = World.direct(256);
        PointerBuffer size = sizes(0);
        return all(query.get(object, name, 256, value, size), value, size.get(0));
    }

    private interface Query {
        int get(long object, int name, long size, Buffer value, PointerBuffer sizeReturned);
    }

    private void queries() {
        step(() -> {
            IntBuffer count = status();
            return all(CLPlatform.getLowLevelCLInterface().clGetPlatformIDs(0, null, count), count.get(0));
        });
        step(() -> {
            IntBuffer count = status();
            return all(cl.clGetDeviceIDs(w.platform.ID, CL.CL_DEVICE_TYPE_ALL, 0, null, count), count.get(0));
        });
        step(() -> info(cl::clGetPlatformInfo, w.platform.ID, w.oneOf(CL.CL_PLATFORM_NAME, CL.CL_PLATFORM_VERSION, 0)));
        step(() -> info(cl::clGetDeviceInfo, w.device.ID, CL.CL_DEVICE_TYPE + w.below(12)));
        step(() -> info(cl::clGetContextInfo, w.context.ID, CL.CL_CONTEXT_NUM_DEVICES));
        step(() -> info(cl::clGetCommandQueueInfo, queue, CL.CL_QUEUE_PROPERTIES));
        step(() -> info(cl::clGetMemObjectInfo, w.buffer().ID, CL.CL_MEM_TYPE + w.below(3)));
        step(() -> info(cl::clGetImageInfo, w.cube().ID, CL.CL_IMAGE_FORMAT + w.below(7)));
        step(() -> info(cl::clGetProgramInfo, w.program.ID, CL.CL_PROGRAM_NUM_DEVICES));
    }

    private void transfers() {
        step(() -> cl.clEnqueueWriteBuffer(queue, w.buffer().ID, 1, w.below(99), 64, positioned(), 0, null, null));
        step(() -> cl.clEnqueueWriteBuffer(queue, w.buffer().ID, 1, World.BYTES, 64, positioned(), 0, null, null));
        step(() -> cl.clEnqueueWriteBuffer(queue, w.buffer().ID, 1, 0, 64, ByteBuffer.allocate(64), 0, null, null));
        step(() -> {
            Buffer host = positioned();
            PointerBuffer event = sizes(0);
            return all(
                    cl.clEnqueueReadBuffer(queue, w.buffer().ID, 0, w.below(99), 64, host, 0, null, event),
                    cl.clWaitForEvents(1, event),
                    info(cl::clGetEventInfo, event.get(0), CL.CL_EVENT_COMMAND_TYPE),
                    cl.clReleaseEvent(event.get(0)),
                    host.clear());
        });
        step(() -> cl.clEnqueueCopyBuffer(queue, w.buffer().ID, w.buffer().ID, n(), n(), 100L * n(), 0, null, null));
        step(() -> cl.clEnqueueWriteBufferRect(
                queue,
                w.buffer().ID,
                1,
                sizes(n(), n(), 0),
                sizes(n(), n(), 0),
                sizes(n(), n(), 1),
                16,
                0,
                8,
                0,
                positioned(),
                0,
                null,
                null));
        step(() -> cl.clEnqueueWriteImage(
                queue, w.flat().ID, 1, sizes(n(), n(), 0), sizes(n(), n(), 1), 0, 0, positioned(), 0, null, null));
        step(() -> {
            long buffer = w.buffer().ID;
            IntBuffer status = status();
            ByteBuffer mapping =
                    cl.clEnqueueMapBuffer(queue, buffer, 1, CL.CL_MAP_WRITE, n(), 64, 0, null, null, status);
            String seen = Describe.value(mapping.put(n(), (byte) 1));
            return all(seen, status.get(0), cl.clEnqueueUnmapMemObject(queue, buffer, mapping, 0, null, null));
        });
        step(() -> all(cl.clEnqueueBarrier(queue), cl.clFlush(queue), cl.clFinish(queue)));
    }

    private Buffer positioned() {
        return w.anyView(w.bytes(512)).position(n());
    }

    private void objects() {
        step(() -> {
            int[] status = {99, 99};
            long buffer = cl.clCreateBuffer(w.context.ID, CL.CL_MEM_COPY_HOST_PTR, 64, positioned(), status, 1);
            return all(
                    status,
                    cl.clEnqueueCopyBuffer(queue, buffer, w.buffer().ID, 0, n(), 64, 0, null, null),
                    cl.clRetainMemObject(buffer),
                    cl.clReleaseMemObject(buffer),
                    cl.clReleaseMemObject(buffer));
        });
        step(() -> {
            IntBuffer status = status();
            return all(cl.clCreateBuffer(w.context.ID, 0, 0, null, status), status.get(0));
        });
        step(() -> {
            IntBuffer status = status();
            long context = cl.clCreateContext(null, sizes(w.device.ID), null, status);
            long event = cl.clCreateUserEvent(context, status);
            CompletableFuture<Object> heard = new CompletableFuture<>();
            return all(
                    cl.clSetEventCallback(
                            event, CL.CL_COMPLETE, (id, state) -> heard.complete(all(id == event, state))),
                    cl.clSetUserEventStatus(event, CL.CL_COMPLETE),
                    heard.get(10, TimeUnit.SECONDS),
                    cl.clReleaseEvent(event),
                    cl.clReleaseContext(context));
        });
        step(() -> {
            String source = ProgramCalls.SOURCE;
            IntBuffer status = status();
            long program = cl.clCreateProgramWithSource(
                    w.context.ID, 1, new String[] {source}, sizes(source.length()), status);
            int built = cl.clBuildProgram(program, 0, null, CLProgram.define("A", 7), null);
            long kernel = cl.clCreateKernel(program, "store", status);
            return all(
                    built,
                    cl.clSetKernelArg(kernel, 0, 8, sizes(w.buffer().ID).getBuffer()),
                    cl.clEnqueueTask(queue, kernel, 0, null, null),
                    cl.clFinish(queue),
                    cl.clReleaseKernel(kernel),
                    cl.clReleaseProgram(program));
        });
        step(() -> w.queue.putMarker(w.made(new CLEventList(CachedBufferFactory.create(), n()))));
        step(() -> w.made(new CLEventList(
                        CachedBufferFactory.create(),
                        CLUserEvent.create(w.context).setComplete()))
                .size());
    }

    /** Sets the arguments through the raw handle, behind the back of the {@code CLKernel}. */
    private CLKernel mix() {
        CLKernel kernel = w.temporary(w.program.createCLKernel("mix_in"));
        cl.clSetKernelArg(kernel.ID, 0, 8, sizes(w.buffer().ID).getBuffer());
        cl.clSetKernelArg(kernel.ID, 1, 4, w.bytes(8).asIntBuffer().position(1));
        return kernel;
    }

    private void launches() {
        step(() -> cl.clEnqueueNDRangeKernel(queue, mix().ID, 1, sizes(n()), sizes(8), sizes(2), 0, null, null));
        step(() -> w.queue.putNDRangeKernel(mix(), 1, null, sizes(8), null));
        step(() -> w.queue.putNDRangeKernel(mix(), 2, sizes(n(), n()), sizes(4, 4), sizes(2, 2), w.events()));
        step(() -> w.queue.putNDRangeKernel(mix(), 3, null, sizes(4, 4, n()), sizes(2, 2, 1), w.after(), w.events()));
    }
}
