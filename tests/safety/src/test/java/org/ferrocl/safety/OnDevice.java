package org.ferrocl.safety;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLEvent;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLException;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLProgram;
import com.jogamp.opencl.CLResource;
import com.jogamp.opencl.CLUserEvent;
import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.ferrocl.testing.Refusals;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.function.Executable;

/** Gives each test an empty context and a new queue. */
abstract class OnDevice {
    /** One source for most tests, which the driver's cache then compiles once. */
    static final String KERNELS = """
            kernel void k(global int* out) { out[0] = 5; }
            kernel void scale(global float* out, float factor) { out[0] = factor; }
            kernel void scratch(global int* out, local int* room) { room[0] = 9; out[0] = room[0]; }
            kernel void pixel(global int* out, read_only image2d_t picture, sampler_t how) {
                out[0] = read_imageui(picture, how, (int2)(0, 0)).x;
            }
            kernel void sized(global int* wrong, int want) {
                if (get_global_id(0) == 0 && get_global_size(0) != want) atomic_inc(wrong);
            }
            kernel void pair(global int* wrong, int one, int two) { if (one != 1 || two != 2) atomic_inc(wrong); }
            kernel __attribute__((reqd_work_group_size(4, 1, 1))) void fixed(global int* out) {}
            """;

    /** A GPU takes a second to make a context, so it serves until a test releases it. */
    private static CLContext shared;

    final CLContext context = sharedContext();
    final CLDevice device = context.getMaxFlopsDevice();
    final CLCommandQueue queue = device.createCommandQueue();
    private CLProgram program;

    private static CLContext sharedContext() {
        if (shared == null || shared.isReleased()) {
            shared = CLContext.create();
        }
        return shared;
    }

    @AfterEach
    final void emptyContext() {
        Stream.<List<? extends CLResource>>of(
                        List.of(queue), context.getMemoryObjects(), context.getPrograms(), context.getSamplers())
                .<CLResource>flatMap(List::stream)
                .filter(object -> !object.isReleased())
                .forEach(CLResource::release);
    }

    /** Other drivers are more lenient in places. */
    final boolean isPocl() {
        return context.getPlatform().getName().equals("Portable Computing Language");
    }

    final CLProgram program() {
        if (program == null) {
            program = context.createProgram(KERNELS).build();
        }
        return program;
    }

    final CLKernel kernel(String name) {
        return program().createCLKernel(name);
    }

    /** One int, which is 0 on the device. */
    final CLBuffer<IntBuffer> cell() {
        return context.createIntBuffer(1, Mem.COPY_BUFFER);
    }

    /** Runs one work-item with a new first argument, and returns what it wrote there. */
    final int resultOf(CLKernel kernel) {
        CLBuffer<IntBuffer> out = cell();
        queue.putTask(kernel.setArg(0, out));
        return valueOf(out);
    }

    final int valueOf(CLBuffer<IntBuffer> cell) {
        queue.putReadBuffer(cell, true);
        return cell.getBuffer().get(0);
    }

    /** The event of a command that waits for the gate. */
    final CLEvent behind(CLUserEvent gate) {
        CLEventList events = new CLEventList(1);
        queue.putWriteBuffer(cell(), false, new CLEventList(gate), events).flush();
        return events.getEvent(0);
    }

    static void refused(Executable call, String... mentions) {
        refused(CLException.class, call, mentions);
    }

    static void refused(Class<? extends RuntimeException> type, Executable call, String... mentions) {
        Refusals.assertRefused(type, call, mentions);
    }
}
