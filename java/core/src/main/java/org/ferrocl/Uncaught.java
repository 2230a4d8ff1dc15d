package org.ferrocl;

/** Runs code whose failure is no business of the call that happens to run it. */
public final class Uncaught {
    private Uncaught() {}

    public static void run(Runnable action) {
        try {
            action.run();
        } catch (Throwable e) {
            Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), e);
        }
    }
}
