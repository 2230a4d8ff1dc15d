package org.ferrocl.safety;

import static org.ferrocl.safety.Route.PAGE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLProgram;
import com.jogamp.opencl.CLUserEvent;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.ferrocl.testing.Fork;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The JVM ends cleanly, whatever is still pending. */
class ExitTest {
    enum Pending {
        FIRST_LAUNCH,
        COMMANDS_BEHIND_AN_OPEN_GATE,
        BLOCKED_LISTENER,
        BUSY_DAEMONS,
        EXIT_FROM_A_LISTENER
    }

    @ParameterizedTest
    @EnumSource
    void theJvmExitsWith(Pending pending) {
        Fork fork = Fork.of(Leaver.class, pending.name()).env("POCL_KERNEL_CACHE", "0");
        assertEquals("leaving\n", fork.limit(Duration.ofMinutes(1)).succeed());
    }

    static final class Leaver extends OnDevice {
        public static void main(String[] args) {
            new Leaver().start(Pending.valueOf(args[0]));
        }

        private void start(Pending pending) {
            System.out.println("leaving");
            switch (pending) {
                case FIRST_LAUNCH -> {
                    CLProgram program = context.createProgram("kernel void k(global int* out) { out[0] = 1; }")
                            .build();
                    queue.putTask(program.createCLKernel("k").putArg(cell())).flush();
                }
                case COMMANDS_BEHIND_AN_OPEN_GATE ->
                    behind(CLUserEvent.create(context)).registerCallback((event, status) -> System.out.println("ran"));
                case BLOCKED_LISTENER -> {
                    CompletableFuture<Void> running = new CompletableFuture<>();
                    inAListener(() -> {
                        running.complete(null);
                        blockForEver();
                    });
                    running.join();
                }
                case BUSY_DAEMONS -> {
                    CompletableFuture<Void> busy = new CompletableFuture<>();
                    for (int i = 0; i < 2; i++) {
                        Thread daemon = new Thread(() -> keepBusy(busy));
                        daemon.setDaemon(true);
                        daemon.start();
                    }
                    busy.join();
                }
                case EXIT_FROM_A_LISTENER -> {
                    inAListener(() -> System.exit(0));
                    blockForEver();
                }
            }
        }

        private void inAListener(Runnable action) {
            CLUserEvent gate = CLUserEvent.create(context);
            behind(gate).registerCallback((event, status) -> action.run());
            gate.setComplete();
        }

        private void keepBusy(CompletableFuture<Void> busy) {
            for (long i = 0; ; i++) {
                CLBuffer<ByteBuffer> buffer = context.createByteBuffer(PAGE);
                CLEventList done = new CLEventList(1);
                boolean warm = i > 500;
                queue.putWriteBuffer(buffer, i % 64 == 0, done);
                done.getEvent(0).registerCallback((event, status) -> {
                    if (warm) {
                        busy.complete(null);
                    }
                });
                buffer.release();
            }
        }

        private static void blockForEver() {
            new Semaphore(0).acquireUninterruptibly();
        }
    }
}
