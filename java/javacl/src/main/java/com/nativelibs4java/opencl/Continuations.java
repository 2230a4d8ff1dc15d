package com.nativelibs4java.opencl;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The threads behind {@link CLEvent#invokeUponCompletion}. Programs rely on two things that plain event callbacks lack:
 * an action never runs on the thread that asked for it, and the JVM does not exit while one is due.
 */
final class Continuations {
    private static final int MOST_THREADS = 16;
    private static final long IDLE_MILLIS = 50;
    private static final ThreadPoolExecutor POOL = new ThreadPoolExecutor(
            MOST_THREADS,
            MOST_THREADS,
            IDLE_MILLIS,
            TimeUnit.MILLISECONDS,
            new LinkedBlockingQueue<>(),
            Continuations::newThread);
    private static final Object LOCK = new Object();

    // Guarded by LOCK.
    private static long due;
    private static boolean jvmHeld;

    static {
        POOL.allowCoreThreadTimeOut(true);
    }

    private Continuations() {}

    private static Thread newThread(Runnable work) {
        Thread thread = new Thread(work, "JavaCL completion");
        thread.setDaemon(false);
        return thread;
    }

    /** If {@code events} fails, the failure goes to the uncaught-exception handler in place of the action. */
    @SuppressWarnings("FutureReturnValueIgnored") // The stage only hands over to the pool.
    static void run(Runnable action, CompletableFuture<?> events) {
        int holds = Thread.currentThread().isDaemon() ? 0 : 1;
        addDue(holds);
        events.whenComplete((result, failure) -> POOL.execute(() -> {
            addDue(-holds);
            events.join();
            action.run();
        }));
    }

    private static void addDue(int change) {
        synchronized (LOCK) {
            due += change;
            if (due == 0) {
                LOCK.notifyAll();
            } else if (!jvmHeld) {
                newThread(Continuations::holdJvm).start();
                jvmHeld = true;
            }
        }
    }

    private static void holdJvm() {
        synchronized (LOCK) {
            try {
                while (due > 0) {
                    LOCK.wait();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                jvmHeld = false;
            }
        }
    }
}
