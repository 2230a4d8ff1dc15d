package com.nativelibs4java.util;

import java.awt.Image;
import java.awt.image.BufferedImage;
import java.awt.image.PixelGrabber;
import java.nio.IntBuffer;

/**
 * Moves the pixels of AWT images to and from ARGB ints, row by row. The pixels are always copied, so the
 * {@code allowDeoptimizing} parameters have no effect.
 */
public class ImageUtils {
    public static int[] getImageIntPixels(Image image, boolean allowDeoptimizingDirectRead) {
        return getImageIntPixels(image, 0, 0, image.getWidth(null), image.getHeight(null), allowDeoptimizingDirectRead);
    }

    public static int[] getImageIntPixels(
            Image image, int x, int y, int width, int height, boolean allowDeoptimizingDirectRead) {
        if (width < 0 || height < 0) {
            throw new IllegalArgumentException("The size of the image is unknown: it has not been loaded yet");
        }
        int[] pixels = new int[Math.multiplyExact(width, height)];
        if (image instanceof BufferedImage) {
            BufferedImage buffered = (BufferedImage) image;
            if (buffered.getType() == BufferedImage.TYPE_INT_ARGB) {
                buffered.getRaster().getDataElements(x, y, width, height, pixels);
            } else {
                buffered.getRGB(x, y, width, height, pixels, 0, width);
            }
            return pixels;
        }
        try {
            if (!new PixelGrabber(image, x, y, width, height, pixels, 0, width).grabPixels()) {
                throw new IllegalArgumentException("The pixels of the image could not be loaded");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while loading the pixels of an image", e);
        }
        return pixels;
    }

    public static void setImageIntPixels(BufferedImage image, boolean allowDeoptimizingDirectWrite, IntBuffer pixels) {
        setImageIntPixels(image, 0, 0, image.getWidth(), image.getHeight(), allowDeoptimizingDirectWrite, pixels);
    }

    /** Takes the pixels from the buffer's position on. */
    public static void setImageIntPixels(
            BufferedImage image,
            int x,
            int y,
            int width,
            int height,
            boolean allowDeoptimizingDirectWrite,
            IntBuffer pixels) {
        int[] argb = new int[Math.multiplyExact(width, height)];
        pixels.get(argb);
        if (image.getType() == BufferedImage.TYPE_INT_ARGB) {
            image.getRaster().setDataElements(x, y, width, height, argb);
        } else {
            image.setRGB(x, y, width, height, argb, 0, width);
        }
    }
}
