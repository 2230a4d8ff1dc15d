package org.ferrocl;

/** For programs: what FerroCL holds in the whole process, to find leaks with. */
public final class Diagnostics {
    // Indexes into Native.statistics.
    private static final int GLOBAL_REFERENCES = 0;
    private static final int HELD_BUFFERS = 1;
    private static final int LISTENERS = 2;
    private static final int PINS = 3;
    static final int PINNED_BYTES = 4;

    private static volatile boolean recordsOrigins = Boolean.getBoolean("ferrocl.origins");

    private Diagnostics() {}

    /**
     * Whether objects remember where they are created, for {@link LiveObjects}. That costs a stack trace each, so it is
     * off unless the system property {@code ferrocl.origins} is {@code true}.
     */
    public static void recordOrigins(boolean on) {
        recordsOrigins = on;
    }

    static Throwable origin() {
        return recordsOrigins ? new Throwable() : null;
    }

    /** The JNI global references, strong and weak, that the native library has. */
    public static long globalReferences() {
        return Native.statistics(0)[GLOBAL_REFERENCES];
    }

    /** The host buffers that are held for commands in flight. */
    public static long heldBuffers() {
        return Native.statistics(0)[HELD_BUFFERS];
    }

    /** The listeners that the driver may still call. */
    public static long listeners() {
        return Native.statistics(0)[LISTENERS];
    }

    /** The host buffers that are pinned in place. */
    public static long pins() {
        return Native.statistics(0)[PINS];
    }

    /** The size of those buffers. */
    public static long pinnedBytes() {
        return Native.statistics(0)[PINNED_BYTES];
    }
}
