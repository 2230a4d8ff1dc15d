package org.ferrocl.bench.work;

import java.util.function.BooleanSupplier;

/**
 * A piece of work, set up on one binding.
 *
 * @param before runs untimed before each run, in work that {@linkplain Work#needsFreshMemory needs it}
 * @param run is timed
 * @param check does the work again on new data, and tells whether the result is right
 */
public record Task(Runnable before, Runnable run, BooleanSupplier check, Runnable release) {
    Task(Runnable run, BooleanSupplier check, Runnable release) {
        this(() -> {}, run, check, release);
    }
}
