package org.ferrocl.testing;

import java.lang.ref.Reference;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for what other threads or the collector bring about. */
public final class Eventually {
    private Eventually() {}

    public static void holds(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(30);
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError("Never happened: " + what);
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        }
    }

    /** As {@link #holds}, with a collection before each look. */
    public static void afterCollection(String what, BooleanSupplier condition) {
        holds(what, () -> {
            System.gc();
            return condition.getAsBoolean();
        });
    }

    public static void collected(Reference<?> reference) {
        afterCollection("the object is collected", () -> reference.refersTo(null));
    }
}
