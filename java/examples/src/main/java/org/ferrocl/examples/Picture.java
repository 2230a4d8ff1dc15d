package org.ferrocl.examples;

/** ARGB pixels, row by row. */
final class Picture {
    private static final int FRACTAL_STEPS = 48;

    final int width;
    final int height;
    final int[] pixels;

    Picture(int width, int height) {
        this.width = width;
        this.height = height;
        this.pixels = new int[width * height];
    }

    /** The pixel, or for a place outside the picture the nearest one. */
    int at(int x, int y) {
        return pixels[Math.max(0, Math.min(height - 1, y)) * width + Math.max(0, Math.min(width - 1, x))];
    }

    /** A Julia set, large enough to show a GPU's transfer rates. */
    static Picture fractal() {
        Picture picture = new Picture(2560, 1664);
        double scale = 3.2 / picture.width;
        for (int y = 0; y < picture.height; y++) {
            for (int x = 0; x < picture.width; x++) {
                int steps = escape((x - picture.width / 2.0) * scale, (y - picture.height / 2.0) * scale);
                int light = 255 * steps / FRACTAL_STEPS;
                picture.pixels[y * picture.width + x] =
                        0xFF000000 | (light << 16) | ((light * light / 320) << 8) | (48 - light / 8);
            }
        }
        return picture;
    }

    private static int escape(double real, double imaginary) {
        int steps = 0;
        for (; steps < FRACTAL_STEPS && real * real + imaginary * imaginary < 4; steps++) {
            double next = real * real - imaginary * imaginary - 0.79;
            imaginary = 2 * real * imaginary + 0.2;
            real = next;
        }
        return steps;
    }
}
