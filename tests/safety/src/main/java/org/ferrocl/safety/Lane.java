package org.ferrocl.safety;

import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLProgram;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** A context with a queue, a kernel and some buffers, all of which every thread uses. */
final class Lane {
    static final int SLOTS = 12;

    private static final String SOURCE =
            "kernel void add(global uchar* bytes, int amount) { bytes[get_global_id(0)] += amount; }";

    final CLContext context = CLContext.create();
    final CLDevice device = context.getMaxFlopsDevice();
    final CLCommandQueue queue = device.createCommandQueue();
    final CLProgram program = context.createProgram(SOURCE).build();
    final CLKernel add = program.createCLKernel("add");
    final int alignment = (int) device.getMemBaseAddrAlign() / Byte.SIZE;

    /** NVIDIA's driver may give a launch's error to another thread's call. */
    final boolean reportsLaunchErrorsAtOnce = !device.getVendor().contains("NVIDIA");

    final Fate fate = new Fate(null);
    final Fate queueFate = new Fate(fate);

    /** A released buffer stays until its slot is filled again. */
    final AtomicReferenceArray<Modelled> slots = new AtomicReferenceArray<>(SLOTS);

    void fill(int slot, Modelled buffer) {
        Modelled old = slots.getAndSet(slot, buffer);
        if (old != null) {
            old.release();
        }
    }

    /** Leaves no buffer and no command. */
    void empty() {
        for (int slot = 0; slot < SLOTS; slot++) {
            fill(slot, null);
        }
        queue.finish();
    }

    void release() {
        fate.release(context);
    }
}
