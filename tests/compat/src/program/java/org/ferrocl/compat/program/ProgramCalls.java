package org.ferrocl.compat.program;

import com.jogamp.opencl.CLProgram;
import com.jogamp.opencl.CLProgramBuilder;
import com.jogamp.opencl.util.CLBuildListener;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;

/** Builds programs in every way, and runs them to see which options took effect. */
final class ProgramCalls extends Calls {
    static final String SOURCE = """
            #ifndef A
            #define A 0
            #endif
            #ifndef B
            #define B 0
            #endif
            kernel void store(global int *out) { out[0] = 100 * A + B; }
            """;

    private static final String A = CLProgram.define("A", 7);
    private static final String B = CLProgram.define("B");

    ProgramCalls(World world) {
        super(world);
    }

    @Override
    void declare() {
        builds();
        listeners();
        configurations();
    }

    private CLProgram program() {
        return w.made(w.context.createProgram(SOURCE));
    }

    private Object run(CLProgram program) {
        w.queue.putTask(program.createCLKernel("store").putArg(w.buffer()));
        return all(
                program.getBuildStatus(w.device), program.getBuildLog(w.device).contains("error"));
    }

    private void builds() {
        step(() -> program().createCLKernel("store"));
        step(() -> program().createCLKernels());
        step(() -> run(program().build()));
        step(() -> run(program().build(w.device)));
        step(() -> run(program().build(A)));
        step(() -> run(program().build(A, B)));
        step(() -> run(program().build(CLProgram.optionsOf(A, B), w.device)));
        step(() -> run(program().build(A).build()));
        step(() ->
                run(w.made(w.context.createProgram(new ByteArrayInputStream(SOURCE.getBytes(StandardCharsets.UTF_8))))
                        .build()));
        step(() -> run(w.made(w.context.createProgram(program().build(A).getBinaries()))
                .build()));
        step(() -> {
            CLProgram program = program().build();
            program.setNoSource();
            return all(program.equals(w.program), program.getBinaries().keySet());
        });
        step(() -> {
            CLProgram broken = w.made(w.context.createProgram("kernel void broken() { absent(); absent = 1; }"));
            return all(Describe.outcome(broken::build), broken.getBuildLog().contains("absent"));
        });
        step(() -> program().build("-no-such-option"));
        step(() -> all(A, B, CLProgram.optionsOf(), CLProgram.optionsOf(A, CLProgram.CompilerOptions.ENABLE_MAD)));
    }

    private void listeners() {
        step(() -> heard(listener -> program().build(listener)));
        step(() -> heard(listener -> program().build(listener, w.device)));
        step(() -> heard(listener -> program().build(listener, A)));
        step(() -> heard(listener -> program().build(listener, A, B)));
        step(() -> heard(listener -> program().build(listener, A, w.device)));
        step(() -> heard(listener -> program().prepare().withDefine("A", 7).build(listener)));
        step(() -> heard(listener -> CLProgramBuilder.createConfiguration().build(program(), listener)));
    }

    private Object heard(Function<CLBuildListener, CLProgram> build) throws Exception {
        CompletableFuture<CLProgram> built = new CompletableFuture<>();
        CLProgram program = build.apply(built::complete);
        return all(built.get(1, TimeUnit.MINUTES).equals(program), run(program));
    }

    private CLProgramBuilder builder() {
        return ((CLProgramBuilder) CLProgramBuilder.createConfiguration(program()))
                .withDefine("A", 7)
                .withOption(B)
                .forDevice(w.device);
    }

    private void configurations() {
        step(() -> run(builder().build()));
        step(() -> run(builder().reset().build()));
        step(() -> run(builder().resetDefines().build()));
        step(() -> run(builder().resetOptions().resetDevices().build()));
        step(() -> run(builder()
                .reset()
                .withDefines("B")
                .forDevices(w.context.getDevices())
                .build()));
        step(() -> run(
                builder().reset().withDefines(Map.of("A", 7)).withDefine("B").build()));
        step(() ->
                run(builder().reset().withOptions(A, B).asBuildConfiguration().build(program())));
        step(() -> run(builder().clone().setProgram(program()).build()));
        step(() -> CLProgramBuilder.createConfiguration().build(null));
        step(() -> {
            CLProgramBuilder builder = w.inspect(builder());
            return Stream.<Object>of(builder.clone(), builder.clone().withOption("-w"), builder)
                    .map(other -> other.equals(builder))
                    .toList();
        });
        step(() -> run(CLProgramBuilder.loadConfiguration(saved(builder())).build(program())));
        step(() -> {
            CLProgramBuilder builder = builder();
            builder.build();
            return run(w.temporary(CLProgramBuilder.loadConfiguration(saved(builder), w.context)
                    .build()));
        });
    }

    private static ObjectInputStream saved(CLProgramBuilder builder) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            builder.save(out);
        }
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
    }
}
