package org.ferrocl.lowlevel;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.jogamp.common.nio.PointerBuffer;
import com.jogamp.opencl.CLException;
import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.impl.CLImageFormatImpl;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import org.junit.jupiter.api.function.Executable;

/** A context and a queue on the first device, or with {@code FERROCL_DEVICE=gpu} the first GPU, through the low level alone. */
abstract class Rig implements AutoCloseable {
    static final long DEVICE_TYPE =
            "gpu".equals(System.getenv("FERROCL_DEVICE")) ? CL.CL_DEVICE_TYPE_GPU : CL.CL_DEVICE_TYPE_ALL;

    final CL cl = binding();
    final IntBuffer status = bytes(4).asIntBuffer();
    final long platform;
    final long device;
    final long context;
    final long queue;

    Rig() {
        PointerBuffer platforms = PointerBuffer.allocateDirect(16);
        PointerBuffer found = words(0);
        ok(cl.clGetPlatformIDs(platforms.capacity(), platforms, null));
        platform = IntStream.range(0, platforms.capacity())
                .mapToLong(platforms::get)
                .filter(id -> id != 0 && cl.clGetDeviceIDs(id, DEVICE_TYPE, 1, found, null) == CL.CL_SUCCESS)
                .findFirst()
                .orElseThrow();
        device = found.get(0);
        context = created(cl.clCreateContext(null, found, null, status));
        queue = created(cl.clCreateCommandQueue(context, device, 0, status));
    }

    /** The newest implementation that the jar has. */
    static CL binding() {
        try {
            return binding("CLImpl20");
        } catch (IllegalArgumentException e) {
            return binding("CLImpl");
        }
    }

    static CL binding(String name) {
        try {
            return Class.forName("com.jogamp.opencl.llb.impl." + name)
                    .asSubclass(CL.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(name, e);
        }
    }

    static ByteBuffer bytes(int count) {
        return ByteBuffer.allocateDirect(count).order(ByteOrder.nativeOrder());
    }

    /** The bytes 0, 1, 2 and so on. */
    static ByteBuffer counting(int count) {
        ByteBuffer buffer = bytes(count);
        for (int i = 0; i < count; i++) {
            buffer.put(i, (byte) i);
        }
        return buffer;
    }

    static PointerBuffer words(long... values) {
        PointerBuffer buffer = PointerBuffer.allocateDirect(values.length);
        for (int i = 0; i < values.length; i++) {
            buffer.put(i, values[i]);
        }
        return buffer;
    }

    static String text(ByteBuffer terminated) {
        String all = StandardCharsets.UTF_8.decode(terminated.duplicate()).toString();
        return all.substring(0, all.indexOf(0));
    }

    static CLImageFormatImpl rgba() {
        return CLImageFormatImpl.create().setImageChannelOrder(CL.CL_RGBA).setImageChannelDataType(CL.CL_UNSIGNED_INT8);
    }

    static void ok(int status) {
        assertEquals(CL.CL_SUCCESS, status);
    }

    /** Asserts that a call throws a {@code CLException} whose message has all the words. */
    static void refused(Executable call, String... words) {
        assertRefused(CLException.class, call, words);
    }

    final long created(long handle) {
        ok(status.get(0));
        return handle;
    }

    final long buffer(ByteBuffer contents) {
        return created(cl.clCreateBuffer(context, CL.CL_MEM_COPY_HOST_PTR, contents.capacity(), contents, status));
    }

    final int write(long buffer, long size, Buffer from) {
        return cl.clEnqueueWriteBuffer(queue, buffer, CL.CL_TRUE, 0, size, from, 0, null, null);
    }

    final int read(long buffer, long size, Buffer into) {
        return cl.clEnqueueReadBuffer(queue, buffer, CL.CL_TRUE, 0, size, into, 0, null, null);
    }

    final ByteBuffer contents(long buffer, int size) {
        ByteBuffer into = bytes(size);
        ok(read(buffer, size, into));
        return into;
    }

    final long program(String source) {
        return created(cl.clCreateProgramWithSource(context, 1, new String[] {source}, words(source.length()), status));
    }

    @Override
    public void close() {
        ok(cl.clFinish(queue));
        ok(cl.clReleaseCommandQueue(queue));
        ok(cl.clReleaseContext(context));
    }
}
