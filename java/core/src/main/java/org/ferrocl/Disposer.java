package org.ferrocl;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;

/** Runs clean-up that may end a context, on threads that nobody waits for: a driver may block there for ever. */
final class Disposer extends Thread {
    private static final int MOST_THREADS = 64;
    private static final long STUCK_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** Also the lock for the two fields below. */
    private static final Deque<Runnable> WAITING = new ArrayDeque<>();

    private static int threads;
    private static long lastProgress;

    private Disposer() {
        super("FerroCL disposer");
        setDaemon(true);
        setContextClassLoader(null);
    }

    static void later(Runnable action) {
        synchronized (WAITING) {
            WAITING.add(action);
            keepGoing();
        }
    }

    /** Starts a thread if clean-up is waiting and none is getting on with it. Returns whether any is waiting. */
    static boolean keepGoing() {
        synchronized (WAITING) {
            boolean isStuck = threads < MOST_THREADS && System.nanoTime() - lastProgress > STUCK_NANOS;
            if (!WAITING.isEmpty() && (threads == 0 || isStuck)) {
                new Disposer().start();
                threads++;
                lastProgress = System.nanoTime();
            }
            return !WAITING.isEmpty();
        }
    }

    @Override
    public void run() {
        for (Runnable action = next(); action != null; action = next()) {
            Uncaught.run(action);
        }
    }

    private static Runnable next() {
        synchronized (WAITING) {
            Runnable action = WAITING.poll();
            if (action == null) {
                threads--;
            } else {
                lastProgress = System.nanoTime();
            }
            return action;
        }
    }
}
