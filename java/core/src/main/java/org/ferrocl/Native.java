package org.ferrocl;

/** The natives that are written by hand. {@link Cl} has those that derive from the table of entry points. */
final class Native {
    static {
        NativeLibrary.load();
    }

    private Native() {}

    /** Loads OpenCL, and returns the loader's file. */
    static native String loadOpenCL() throws DriverException;

    static native long functionAddress(String name);

    /** Whether {@link #fenceAllThreads} works. Where it can, it does from soon after the first call on. */
    static native boolean canFenceAllThreads();

    static native void fenceAllThreads();

    static native void warn(String message);

    /** Global references, held host buffers, listeners, pins, and pinned bytes: in one context, or all for 0. */
    static native long[] statistics(long context);

    /** Creates a context of the devices, or if they are null, of the type. */
    static native long createContext(long[] properties, long[] devices, long type, Listener errors)
            throws DriverException;

    static native long createProgram(long context, String[] sources) throws DriverException;

    static native long createProgramWithBinaries(long context, long[] devices, byte[][] binaries)
            throws DriverException;

    static native byte[][] programBinaries(long program) throws DriverException;

    static native void build(long program, long[] devices, String options, Listener finished) throws DriverException;

    static native void compile(long program, long[] devices, String options, long[] headers, String[] headerNames)
            throws DriverException;

    /** Returns the status, and puts in {@code program[0]} the program, which a failed link may have for its log. */
    static native int link(long context, long[] devices, String options, long[] programs, long[] program)
            throws DriverException;

    /** Sets an argument to the low {@code size} bytes of {@code bits}. */
    static native void setArgument(long kernel, int index, int size, long bits) throws DriverException;

    /** Unused dimensions have the offset 0 and the local size 1. With a local size of 0 in any, the driver chooses. */
    static native long launch(
            long queue,
            long kernel,
            int dimensions,
            long offsetX,
            long offsetY,
            long offsetZ,
            long globalX,
            long globalY,
            long globalZ,
            long localX,
            long localY,
            long localZ,
            long[] waits,
            boolean wantEvent)
            throws DriverException;

    /** Returns the event, the address and the length. */
    static native long[] mapBuffer(
            long queue,
            long buffer,
            boolean blocking,
            long flags,
            long offset,
            long size,
            long[] waits,
            boolean wantEvent)
            throws DriverException;

    /** Returns the event, the address, the length and the two pitches. */
    static native long[] mapImage(
            long queue,
            long image,
            boolean blocking,
            long flags,
            long[] origin,
            long[] region,
            long[] waits,
            boolean wantEvent)
            throws DriverException;

    static native void onEvent(long event, int status, Listener listener) throws DriverException;

    static native void onDestruction(long memory, Listener listener) throws DriverException;
}
