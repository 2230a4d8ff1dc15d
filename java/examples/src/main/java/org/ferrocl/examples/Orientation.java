package org.ferrocl.examples;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.nio.ByteOrder;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;

/** Cameras store a JPEG as the sensor saw it, and note in its Exif data which way is up. ImageIO ignores the note. */
final class Orientation {
    private static final int UPRIGHT = 1;

    private static final int START_OF_IMAGE = 0xFFD8;
    private static final int START_OF_SCAN = 0xFFDA;
    private static final int APP1 = 0xFFE1;
    private static final int EXIF = 0x45786966;
    private static final int INTEL_ORDER = 0x4949;
    private static final int ORIENTATION_TAG = 0x0112;
    private static final int ENTRY_BYTES = 12;

    private Orientation() {}

    /** Exif's number for the file's orientation, from 1 to 8. */
    static int of(File file) throws IOException {
        try (ImageInputStream in = new FileImageInputStream(file)) {
            if (in.readUnsignedShort() != START_OF_IMAGE) {
                return UPRIGHT;
            }
            for (int marker = in.readUnsignedShort(); marker != START_OF_SCAN; marker = in.readUnsignedShort()) {
                long next = in.getStreamPosition() + in.readUnsignedShort();
                if (marker == APP1 && in.readInt() == EXIF && in.readShort() == 0) {
                    return inExif(in);
                }
                in.seek(next);
            }
            return UPRIGHT;
        } catch (EOFException e) {
            // Viewers too show a picture whose notes are damaged.
            return UPRIGHT;
        }
    }

    private static int inExif(ImageInputStream in) throws IOException {
        long header = in.getStreamPosition();
        in.setByteOrder(in.readUnsignedShort() == INTEL_ORDER ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        in.seek(header + 4);
        in.seek(header + in.readUnsignedInt());
        for (int entries = in.readUnsignedShort(); entries > 0; entries--) {
            long entry = in.getStreamPosition();
            if (in.readUnsignedShort() == ORIENTATION_TAG) {
                in.seek(entry + 8);
                return in.readUnsignedShort();
            }
            in.seek(entry + ENTRY_BYTES);
        }
        return UPRIGHT;
    }

    static Picture upright(Picture stored, int orientation) {
        if (orientation <= UPRIGHT || orientation > 8) {
            return stored;
        }
        boolean transposed = orientation >= 5;
        boolean fromRight = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
        boolean fromBottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
        Picture shown =
                transposed ? new Picture(stored.height, stored.width) : new Picture(stored.width, stored.height);
        for (int y = 0; y < shown.height; y++) {
            for (int x = 0; x < shown.width; x++) {
                int column = transposed ? y : x;
                int row = transposed ? x : y;
                shown.pixels[y * shown.width + x] = stored.at(
                        fromRight ? stored.width - 1 - column : column, fromBottom ? stored.height - 1 - row : row);
            }
        }
        return shown;
    }
}
