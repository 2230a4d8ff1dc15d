package org.ferrocl.testing;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.function.Executable;

/** Checks what a refused call tells its caller. */
public final class Refusals {
    private Refusals() {}

    /** Asserts that the call throws that type with all the words in its message, and returns what it threw. */
    public static <T extends Throwable> T assertRefused(Class<T> type, Executable call, String... words) {
        T thrown = assertThrows(type, call);
        for (String word : words) {
            assertTrue(String.valueOf(thrown.getMessage()).contains(word), () -> "No \"" + word + "\" in " + thrown);
        }
        return thrown;
    }
}
