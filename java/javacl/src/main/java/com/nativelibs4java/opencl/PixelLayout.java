package com.nativelibs4java.opencl;

import com.nativelibs4java.opencl.CLImageFormat.ChannelDataType;
import com.nativelibs4java.opencl.CLImageFormat.ChannelOrder;
import com.nativelibs4java.util.ImageUtils;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.image.BufferedImage;
import java.awt.image.WritableRaster;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;

/** How the pixels of an OpenCL image format correspond to those of AWT. Each layout has one type of AWT image. */
enum PixelLayout {
    /** One ARGB int a pixel, whatever the channel order: the colours agree for BGRA, and JavaCL never swizzles. */
    ARGB_INTS(BufferedImage.TYPE_INT_ARGB),
    GRAY_BYTES(BufferedImage.TYPE_BYTE_GRAY),
    GRAY_SHORTS(BufferedImage.TYPE_USHORT_GRAY),
    /** Gray, as three equal 16-bit channels and an opaque alpha after them. */
    COLOR_SHORTS(BufferedImage.TYPE_USHORT_GRAY);

    private static final int CHANNELS = 4;
    private static final int COLORS = 3;
    private static final short OPAQUE = (short) 0xFFFF;

    private final int imageType;

    PixelLayout(int imageType) {
        this.imageType = imageType;
    }

    /** The format of an OpenCL image that is created from an AWT one. */
    static CLImageFormat formatFor(Image image) {
        switch (typeOf(image)) {
            case BufferedImage.TYPE_BYTE_GRAY:
                return new CLImageFormat(ChannelOrder.LUMINANCE, ChannelDataType.SignedInt8);
            case BufferedImage.TYPE_USHORT_GRAY:
                return new CLImageFormat(ChannelOrder.LUMINANCE, ChannelDataType.UNormInt16);
            default:
                return new CLImageFormat(ChannelOrder.BGRA, ChannelDataType.UNormInt8);
        }
    }

    static PixelLayout of(CLImageFormat format) {
        ChannelOrder order = format.getChannelOrder();
        ChannelDataType type = format.getChannelDataType();
        boolean gray = order == ChannelOrder.LUMINANCE || order == ChannelOrder.INTENSITY;
        boolean bytes = type == ChannelDataType.UNormInt8
                || type == ChannelDataType.SignedInt8
                || type == ChannelDataType.UnsignedInt8;
        boolean shorts = type == ChannelDataType.UNormInt16
                || type == ChannelDataType.SignedInt16
                || type == ChannelDataType.UnsignedInt16;
        if (gray && (bytes || shorts)) {
            return bytes ? GRAY_BYTES : GRAY_SHORTS;
        }
        if (format.hasFourChannels() && bytes) {
            return ARGB_INTS;
        }
        if ((order == ChannelOrder.RGBA || order == ChannelOrder.BGRA) && shorts) {
            return COLOR_SHORTS;
        }
        throw new UnsupportedOperationException("Images of format " + format + " have no BufferedImage form");
    }

    BufferedImage newImage(int width, int height) {
        return new BufferedImage(width, height, imageType);
    }

    /** A heap buffer for so many pixels. */
    Buffer newPixels(int width, int height) {
        int count = Math.multiplyExact(width, height);
        switch (this) {
            case ARGB_INTS:
                return IntBuffer.allocate(count);
            case GRAY_BYTES:
                return ByteBuffer.allocate(count);
            case GRAY_SHORTS:
                return ShortBuffer.allocate(count);
            default:
                return ShortBuffer.allocate(Math.multiplyExact(count, CHANNELS));
        }
    }

    /** Copies the top left corner of an image of any type. */
    Buffer toPixels(Image image, int width, int height) {
        if (width <= 0 || height <= 0 || width > image.getWidth(null) || height > image.getHeight(null)) {
            throw new IllegalArgumentException("Cannot take " + width + " x " + height + " pixels from an image of "
                    + image.getWidth(null) + " x " + image.getHeight(null));
        }
        if (this == ARGB_INTS) {
            return IntBuffer.wrap(ImageUtils.getImageIntPixels(image, 0, 0, width, height, false));
        }
        BufferedImage gray = typeOf(image) == imageType ? (BufferedImage) image : draw(image, newImage(width, height));
        Object samples = gray.getRaster().getDataElements(0, 0, width, height, null);
        if (this == GRAY_BYTES) {
            return ByteBuffer.wrap((byte[]) samples);
        }
        return ShortBuffer.wrap(this == GRAY_SHORTS ? (short[]) samples : spread((short[]) samples));
    }

    /** Fills an image of any type from a buffer that {@link #newPixels} made for its size. */
    void fromPixels(Buffer pixels, BufferedImage image) {
        if (this == ARGB_INTS) {
            ImageUtils.setImageIntPixels(image, false, (IntBuffer) pixels);
            return;
        }
        BufferedImage gray = image.getType() == imageType ? image : newImage(image.getWidth(), image.getHeight());
        Object samples = this == GRAY_BYTES || this == GRAY_SHORTS ? pixels.array() : average((short[]) pixels.array());
        WritableRaster raster = gray.getRaster();
        raster.setDataElements(0, 0, raster.getWidth(), raster.getHeight(), samples);
        if (image.getType() != imageType) {
            draw(gray, image);
        }
    }

    private static short[] spread(short[] grays) {
        short[] channels = new short[Math.multiplyExact(grays.length, CHANNELS)];
        Arrays.fill(channels, OPAQUE);
        for (int pixel = 0; pixel < grays.length; pixel++) {
            int first = pixel * CHANNELS;
            Arrays.fill(channels, first, first + COLORS, grays[pixel]);
        }
        return channels;
    }

    private static short[] average(short[] channels) {
        short[] grays = new short[channels.length / CHANNELS];
        for (int pixel = 0; pixel < grays.length; pixel++) {
            int sum = 0;
            for (int color = 0; color < COLORS; color++) {
                sum += Short.toUnsignedInt(channels[pixel * CHANNELS + color]);
            }
            grays[pixel] = (short) (sum / COLORS);
        }
        return grays;
    }

    private static int typeOf(Image image) {
        return image instanceof BufferedImage ? ((BufferedImage) image).getType() : BufferedImage.TYPE_CUSTOM;
    }

    private static BufferedImage draw(Image source, BufferedImage target) {
        Graphics2D graphics = target.createGraphics();
        try {
            graphics.drawImage(source, 0, 0, null);
        } finally {
            graphics.dispose();
        }
        return target;
    }
}
