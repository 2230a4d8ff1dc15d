package org.ferrocl.javacl.differential;

import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLQueue;
import com.nativelibs4java.opencl.JavaCL;
import java.nio.file.Path;
import java.util.Random;

/** A JavaCL program that is compiled against the stock jar. Its arguments are a seed and a scratch folder. */
public final class Tour {
    private Tour() {}

    public static void main(String[] arguments) throws Exception {
        Random random = new Random(Long.parseLong(arguments[0]));
        CLContext context = JavaCL.createBestContext();
        CLQueue queue = context.createDefaultQueue();
        ValueTour.run();
        new ObjectTour(context, queue).run();
        new BufferTour(context, queue, random).run();
        new ImageTour(context, queue, random).run();
        new ProgramTour(context, queue, Path.of(arguments[1])).run();
        GlTour.run(queue.getDevice());
        queue.finish();
    }
}
