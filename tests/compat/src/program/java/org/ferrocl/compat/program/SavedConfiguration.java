package org.ferrocl.compat.program;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLProgram;
import com.jogamp.opencl.CLProgramBuilder;
import com.jogamp.opencl.util.CLProgramConfiguration;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** {@code save FILE} writes a configuration with its binaries; {@code load FILE} prints what programs built by it store. */
public final class SavedConfiguration {
    private SavedConfiguration() {}

    public static void main(String[] args) throws IOException, ClassNotFoundException {
        World w = new World(0);
        Path file = Path.of(args[1]);
        if (args[0].equals("save")) {
            CLProgramConfiguration configuration = w.context
                    .createProgram(ProgramCalls.SOURCE)
                    .prepare()
                    .withDefine("A", 7)
                    .withOption(CLProgram.define("B"))
                    .forDevice(w.device);
            configuration.build();
            try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(file))) {
                configuration.save(out);
            }
        } else {
            try (ObjectInputStream options = new ObjectInputStream(Files.newInputStream(file));
                    ObjectInputStream binaries = new ObjectInputStream(Files.newInputStream(file))) {
                CLProgram source = w.context.createProgram(ProgramCalls.SOURCE);
                System.out.println("from source: "
                        + stored(w, CLProgramBuilder.loadConfiguration(options).build(source)));
                System.out.println("from binaries: "
                        + stored(
                                w,
                                CLProgramBuilder.loadConfiguration(binaries, w.context)
                                        .build()));
            }
        }
        w.context.release();
    }

    private static int stored(World w, CLProgram program) {
        CLBuffer<IntBuffer> out = w.context.createIntBuffer(1);
        w.queue.putTask(program.createCLKernel("store").putArg(out)).putReadBuffer(out, true);
        return out.getBuffer().get(0);
    }
}
