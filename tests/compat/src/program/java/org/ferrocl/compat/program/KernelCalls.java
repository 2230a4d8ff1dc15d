package org.ferrocl.compat.program;

import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLKernel;
import java.util.Map;

/** Sets arguments of every type, and launches kernels in every way. */
final class KernelCalls extends Calls {
    private final CLCommandQueue q = w.queue;

    KernelCalls(World world) {
        super(world);
    }

    @Override
    void declare() {
        launches();
        arguments();
        step(() -> {
            CLKernel kernel = w.inspect(kernel(w.oneOf("pair", "mix_in", "scalars")));
            CLKernel clone = w.made(kernel.clone());
            return all(
                    kernel.equals(clone),
                    kernel.getWorkGroupSize(w.device),
                    kernel.getLocalMemorySize(w.device),
                    kernel.getCompileWorkGroupSize(w.device));
        });
        step(() -> w.program.createCLKernel("absent"));
        step(() -> {
            Map<String, CLKernel> kernels = w.program.createCLKernels();
            kernels.values().forEach(w::temporary);
            return kernels;
        });
    }

    private CLKernel kernel(String name) {
        return w.temporary(w.program.createCLKernel(name));
    }

    private CLKernel mix() {
        return kernel("mix_in").putArg(w.buffer()).putArg((int) w.anyLong());
    }

    private void launches() {
        step(() -> q.putTask(mix()));
        step(() -> q.putTask(mix(), w.events()));
        step(() -> q.putTask(mix(), w.after(), w.events()));
        step(() -> q.put1DRangeKernel(mix(), n(), 2L * n(), 2));
        step(() -> q.put1DRangeKernel(mix(), 0, 8, 0, w.events()));
        step(() -> q.put1DRangeKernel(mix(), n(), n(), 1, w.after(), w.events()));
        step(() -> q.put2DRangeKernel(mix(), n(), n(), 4, 4, 2, 2));
        step(() -> q.put2DRangeKernel(mix(), 0, 0, 8, 1, 0, 0, w.events()));
        step(() -> q.put2DRangeKernel(mix(), 0, n(), n(), n(), 1, 1, w.after(), w.events()));
        step(() -> q.put3DRangeKernel(mix(), n(), n(), n(), 4, 4, n(), 2, 2, 1));
        step(() -> q.put3DRangeKernel(mix(), 0, 0, 0, 8, 1, 1, 0, 0, 0, w.events()));
        step(() -> q.put3DRangeKernel(mix(), 0, 0, n(), n(), n(), n(), 1, 1, 1, w.after(), w.events()));
        step(() -> q.put1DRangeKernel(mix(), 0, 7, 2));
        step(() -> q.putTask(kernel("pair").putArg(w.buffer())));
    }

    private void arguments() {
        step(() -> q.putTask(w.inspect(kernel("scalars")
                .putArg(w.buffer())
                .putArg((short) w.anyLong())
                .putArg((int) w.anyLong())
                .putArg(w.anyLong())
                .putArg(w.anyLong() / 7f)
                .putArg(w.anyLong() / 7d)
                .putNullArg(4 * n()))));
        step(() -> q.putTask(w.inspect(kernel("scalars")
                .setNullArg(6, 4 * n())
                .setArg(5, w.anyLong() / 7d)
                .setArg(4, w.anyLong() / 7f)
                .setArg(3, w.anyLong())
                .setArg(2, (int) w.anyLong())
                .setArg(1, (short) w.anyLong())
                .setArg(0, w.buffer()))));
        step(() -> q.putTask(w.inspect(kernel("narrow").setArgs(w.buffer(), n(), n() / 7f))));
        step(() -> q.putTask(
                w.inspect(kernel("narrow").setForce32BitArgs(true).setArgs(w.buffer(), w.anyLong(), n() / 7d))));
        step(() -> q.putTask(kernel("narrow").setArgs(w.buffer(), n(), Float.floatToRawIntBits(42f))));
        step(() -> q.putTask(w.inspect(kernel("pair").setArgs(w.buffer(), w.buffer()))));
        step(() -> q.putTask(w.inspect(kernel("pair").putArgs(w.buffer(), w.buffer()))));
        step(() -> q.putTask(w.inspect(mix().rewind().putArg(w.buffer()))));
        step(() -> q.putTask(mix().setArg(0, w.buffer().ID)));
        step(() -> w.inspect(mix()).putArg(n()));
        step(() -> mix().setArg(-1, n()));
        step(() -> mix().setArg(1, w.anyLong()));
        step(() -> mix().setArgs(w.buffer(), "text"));
    }
}
