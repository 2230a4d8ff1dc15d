package org.ferrocl.jocl;

/** A place in a row-major array of bytes: the plain-Java model of rectangles and images. */
@SuppressWarnings("ArrayRecordComponent") // Boxes are never compared.
record Box(byte[] bytes, int x, int y, int z, int rowPitch, int slicePitch) {
    /** What this box's array holds after a copy from {@code source}, the width being in bytes. */
    byte[] after(Box source, int width, int height, int depth) {
        byte[] result = bytes.clone();
        for (int slice = 0; slice < depth; slice++) {
            for (int row = 0; row < height; row++) {
                System.arraycopy(source.bytes, source.start(row, slice), result, start(row, slice), width);
            }
        }
        return result;
    }

    private int start(int row, int slice) {
        return x + (y + row) * rowPitch + (z + slice) * slicePitch;
    }
}
