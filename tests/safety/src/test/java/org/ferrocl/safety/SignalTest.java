package org.ferrocl.safety;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLPlatform;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.ferrocl.testing.Eventually;
import org.ferrocl.testing.Fork;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the JVM does with signals still works after a driver has put in handlers of its own. */
@EnabledOnOs(OS.LINUX)
class SignalTest {
    /** Drivers undo and redo their handlers when one fires, so the order matters. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "list divide null overflow build divide null overflow launch divide null overflow launch",
                "overflow list build launch overflow launch divide null",
                "list null build overflow list build divide launch null overflow divide"
            })
    void javaAndKernelsKeepTheirSignals(String steps) {
        Fork.Result result = Fork.of(Steps.class, steps.split(" ", -1))
                .env("POCL_KERNEL_CACHE", "0")
                .run();

        assertTrue(result.output().contains("Full thread dump"), result::output);
        assertTrue(result.output().endsWith("shutdown hook\n"), result::output);
        assertTrue(Set.of(128 + 2, 128 + 15).contains(result.exitCode()), result::output);
    }

    static final class Steps {
        private static int zero;
        private static int[] nothing;
        private CLKernel kernel;

        public static void main(String[] steps) throws Exception {
            Stream.of(steps).forEach(new Steps()::take);

            Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("shutdown hook")));
            send("QUIT");
            Eventually.holds(
                    "the thread dump ends", () -> read("/proc/self/fd/1").contains("Metaspace"));
            send(ignoresInterrupts() ? "TERM" : "INT");
            Thread.sleep(Long.MAX_VALUE);
        }

        private void take(String step) {
            switch (step) {
                case "list" -> assertNotEquals(0, CLPlatform.getDefault().listCLDevices().length);
                case "build" ->
                    kernel = CLContext.create()
                            .createProgram("kernel void k(global int* v) { v[1] = 7 / v[0]; v[2] = 5; }")
                            .build()
                            .createCLKernel("k");
                case "launch" -> divideInAKernel();
                case "divide" -> assertThrows(ArithmeticException.class, () -> System.out.println(7 / zero));
                case "null" -> assertThrows(NullPointerException.class, () -> System.out.println(nothing[0]));
                case "overflow" -> assertThrows(StackOverflowError.class, () -> descend(1));
                default -> throw new IllegalArgumentException(step);
            }
        }

        private void divideInAKernel() {
            CLBuffer<IntBuffer> values = kernel.getContext().createIntBuffer(3, Mem.COPY_BUFFER);
            CLCommandQueue queue = kernel.getContext().getMaxFlopsDevice().createCommandQueue();
            queue.putTask(kernel.setArg(0, values)).putReadBuffer(values, true);
            assertEquals(5, values.getBuffer().get(2));
        }

        private static long descend(long depth) {
            return depth == 0 ? 0 : 1 + descend(depth + 1);
        }

        /** A process that a shell started in the background does, and so do its children. */
        private static boolean ignoresInterrupts() {
            return read("/proc/self/status").lines().anyMatch(line -> line.matches("SigIgn:.*[2367abef]"));
        }

        private static void send(String signal) throws IOException, InterruptedException {
            new ProcessBuilder("sh", "-c", "kill -" + signal + " $PPID").start().waitFor();
        }

        private static String read(String file) {
            try {
                return Files.readString(Path.of(file));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
