package org.ferrocl.lwjgl;

import static org.ferrocl.lwjgl.Rig.pointers;
import static org.lwjgl.opencl.CL10.CL_COMPLETE;
import static org.lwjgl.opencl.CL10.clCreateKernel;
import static org.lwjgl.opencl.CL10.clEnqueueNDRangeKernel;
import static org.lwjgl.opencl.CL11.clCreateUserEvent;
import static org.lwjgl.opencl.CL11.clSetEventCallback;
import static org.lwjgl.opencl.CL11.clSetUserEventStatus;
import static org.lwjgl.opencl.Util.checkCLError;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.Sys;
import org.lwjgl.opencl.CLEvent;
import org.lwjgl.opencl.CLEventCallback;
import org.lwjgl.opencl.CLKernel;
import org.lwjgl.opencl.CLMem;
import org.lwjgl.opencl.CLProgram;

/** A program as users write one. With the argument {@code take-over} it first makes the one call that names FerroCL. */
final class Saxpy {
    private static final int COUNT = 1000;

    private Saxpy() {}

    public static void main(String[] args) throws IOException {
        // A listener may be older than the take-over, and so know the address of the stock native's trampoline.
        Sys.initialize();
        CompletableFuture<String> thread = new CompletableFuture<>();
        CLEventCallback listener = new CLEventCallback() {
            @Override
            protected void handleMessage(CLEvent event, int status) {
                thread.complete(Thread.currentThread().getName());
            }
        };
        if (List.of(args).contains("take-over")) {
            Lwjgl.takeOverOpenCL();
        }

        try (Rig rig = new Rig()) {
            CLProgram program = rig.build(
                    rig.program(
                            "kernel void saxpy(int a, global const int *x, global int *y) { int i = get_global_id(0); y[i] += a * x[i]; }"));
            int[] counting = IntStream.range(0, COUNT).toArray();
            CLMem y = rig.buffer(counting);
            CLKernel kernel = clCreateKernel(program, "saxpy", null)
                    .setArg(0, 3)
                    .setArg(1, rig.buffer(counting))
                    .setArg(2, y);
            CLEvent gate = clCreateUserEvent(rig.context, null);
            PointerBuffer done = pointers(0);
            checkCLError(clEnqueueNDRangeKernel(
                    rig.queue, kernel, 1, null, pointers(COUNT), null, pointers(gate.getPointer()), done));
            clSetEventCallback(rig.queue.getCLEvent(done.get(0)), CL_COMPLETE, listener);
            clSetUserEventStatus(gate, CL_COMPLETE);

            System.out.println("= sum " + IntStream.of(rig.read(y, COUNT)).sum());
            System.out.println("= listener on " + thread.join().replaceAll("[- ].*", ""));
        }
        System.out.println("= loaded " + Natives.loaded());
        try {
            System.out.println("= 7 / 0 is " + 7 / Integer.parseInt("0"));
        } catch (ArithmeticException e) {
            System.out.println("= 7 / 0 throws");
        }
    }
}
