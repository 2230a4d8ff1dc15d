package org.ferrocl;

/** The calling thread's OpenGL context, for programs that name no OpenGL binding. */
public final class CurrentGl {
    static {
        NativeLibrary.load();
    }

    private CurrentGl() {}

    /** The pairs of context properties that share with it; none if no context is current. */
    public static native long[] properties();
}
