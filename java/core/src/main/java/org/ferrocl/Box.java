package org.ferrocl;

/** A region of an image or a rectangle of a buffer, on the device's side. */
final class Box {
    /** Far above any device's memory, and far enough below overflow. */
    private static final double FARTHEST = 0x1p60;

    private Box() {}

    /** Drivers check a box against its object with arithmetic that wraps, so what could wrap must not reach them. */
    static void check(
            Memory memory,
            String function,
            long x,
            long y,
            long z,
            long width,
            long height,
            long depth,
            long rowPitch,
            long slicePitch) {
        double row = Math.max(rowPitch, width);
        double slice = Math.max((double) slicePitch, row * (double) height);
        double end = (double) x
                + (double) width
                + ((double) y + (double) height) * row
                + ((double) z + (double) depth) * slice;
        if ((x | y | z | width | height | depth | rowPitch | slicePitch) < 0 || end > FARTHEST) {
            throw memory.refusal(
                    Status.INVALID_VALUE,
                    function,
                    describe(memory, x, y, z, width, height, depth, rowPitch, slicePitch));
        }
    }

    static String describe(
            Memory memory,
            long x,
            long y,
            long z,
            long width,
            long height,
            long depth,
            long rowPitch,
            long slicePitch) {
        String pitches = (rowPitch | slicePitch) == 0 ? "" : " with pitches " + rowPitch + " and " + slicePitch;
        return "the region " + width + " x " + height + " x " + depth + " at (" + x + ", " + y + ", " + z + ")"
                + pitches + ", which must lie inside " + memory + Explain.imageSize(memory);
    }
}
