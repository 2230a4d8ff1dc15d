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
        long row = rowPitch == 0 ? width : rowPitch;
        double slice = slicePitch == 0 ? (double) row * (double) height : (double) slicePitch;
        double end = (double) x
                + (double) width
                + ((double) y + (double) height) * (double) row
                + ((double) z + (double) depth) * slice;
        boolean fits = (x | y | z | width | height | depth | rowPitch | slicePitch) >= 0 && end <= FARTHEST;
        // Drivers divide by a size before they check it. PoCL does not for an image, so programs there may rely on it.
        if ((width == 0 || height == 0 || depth == 0)
                && (memory.handle.kind != Kind.IMAGE
                        || !memory.context().platform().isPocl())) {
            throw memory.refusal(
                    Status.INVALID_VALUE,
                    function,
                    "the region " + width + " x " + height + " x " + depth + " is empty");
        }
        // The driver may see only the parent of a sub-buffer.
        if (fits && memory.handle.kind == Kind.SUB_BUFFER) {
            fits = memory.contains(x + (y + height - 1) * row + (z + depth - 1) * (long) slice, width);
        }
        if (!fits) {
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
