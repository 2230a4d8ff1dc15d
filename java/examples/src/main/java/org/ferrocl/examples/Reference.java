package org.ferrocl.examples;

/** What {@code sharpen.cl} computes, in plain Java. */
final class Reference {
    private Reference() {}

    /** Counts the pixels of {@code sharp} that are not those of the sharpened {@code picture}. */
    static long differences(Picture picture, Picture sharp) {
        long count = 0;
        for (int y = 0; y < picture.height; y++) {
            for (int x = 0; x < picture.width; x++) {
                if (sharp.at(x, y) != sharpen(picture, x, y)) {
                    count++;
                }
            }
        }
        return count;
    }

    private static int sharpen(Picture picture, int x, int y) {
        int own = picture.at(x, y);
        if (own >>> 24 == 0) {
            return own;
        }
        int red = 0;
        int green = 0;
        int blue = 0;
        int weight = 0;
        for (int dy = -1; dy <= 1; dy++) {
            for (int dx = -1; dx <= 1; dx++) {
                int near = picture.at(x + dx, y + dy);
                int opacity = near >>> 24;
                red += opacity * channel(near, 16);
                green += opacity * channel(near, 8);
                blue += opacity * channel(near, 0);
                weight += opacity;
            }
        }
        return (own & 0xFF000000)
                | sharpened(own, 16, red / weight)
                | sharpened(own, 8, green / weight)
                | sharpened(own, 0, blue / weight);
    }

    private static int sharpened(int pixel, int shift, int mean) {
        return Math.max(0, Math.min(255, 2 * channel(pixel, shift) - mean)) << shift;
    }

    private static int channel(int pixel, int shift) {
        return (pixel >> shift) & 255;
    }
}
