package org.ferrocl.examples;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;

/** Reads PNG and JPEG files as a viewer shows them, and writes PNG. */
final class PictureFiles {
    private static final int MAX_MEGAPIXELS = 250;

    private PictureFiles() {}

    static Picture read(File file) throws IOException {
        if (!file.isFile()) {
            throw new IOException(file + " is not a file. Name a PNG or JPEG, or nothing for a computed picture.");
        }
        try (ImageInputStream in = new FileImageInputStream(file)) {
            return Orientation.upright(toPicture(decode(in)), Orientation.of(file));
        } catch (IOException | RuntimeException e) {
            // ImageIO's decoders answer damage with exceptions of any kind.
            String cause = e instanceof IOException ? e.getMessage() : "it is damaged";
            throw new IOException(
                    "Cannot read " + file + ": " + cause + ". Use a whole RGB or grey PNG or JPEG of up to "
                            + MAX_MEGAPIXELS + " megapixels.",
                    e);
        }
    }

    private static BufferedImage decode(ImageInputStream in) throws IOException {
        Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
        if (!readers.hasNext()) {
            throw new IOException("it is in no image format that Java knows");
        }
        ImageReader reader = readers.next();
        try {
            reader.setInput(in);
            if ((long) reader.getWidth(0) * reader.getHeight(0) > MAX_MEGAPIXELS * 1_000_000L) {
                throw new IOException("it has " + reader.getWidth(0) + " x " + reader.getHeight(0) + " pixels");
            }
            // The JPEG decoder only warns of missing data, and makes up the rest.
            List<String> warnings = new ArrayList<>();
            reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning.toLowerCase(Locale.ROOT)));
            BufferedImage image = reader.read(0);
            if (warnings.stream().anyMatch(warning -> warning.contains("premature end of data"))) {
                throw new IOException("it is cut short");
            }
            if (image.getColorModel().getColorSpace().getType() == ColorSpace.TYPE_CMYK) {
                throw new IOException("its colours are CMYK");
            }
            return image;
        } finally {
            reader.dispose();
        }
    }

    private static Picture toPicture(BufferedImage image) {
        Picture picture = new Picture(image.getWidth(), image.getHeight());
        if (image.getColorModel().getColorSpace().getType() != ColorSpace.TYPE_GRAY) {
            image.getRGB(0, 0, picture.width, picture.height, picture.pixels, 0, picture.width);
            return picture;
        }
        // getRGB takes grey values as linear light, and would brighten them.
        Raster raster = image.getRaster();
        for (int y = 0; y < picture.height; y++) {
            for (int x = 0; x < picture.width; x++) {
                int opacity = raster.getNumBands() > 1 ? sample(raster, x, y, 1) : 255;
                picture.pixels[y * picture.width + x] = (opacity << 24) | (sample(raster, x, y, 0) * 0x010101);
            }
        }
        return picture;
    }

    private static int sample(Raster raster, int x, int y, int band) {
        long white = (1L << raster.getSampleModel().getSampleSize(band)) - 1;
        return (int) ((raster.getSample(x, y, band) * 255L + white / 2) / white);
    }

    static void write(Picture picture, File file) throws IOException {
        BufferedImage image = new BufferedImage(picture.width, picture.height, BufferedImage.TYPE_INT_ARGB);
        image.getRaster().setDataElements(0, 0, picture.width, picture.height, picture.pixels);
        try (OutputStream out = Files.newOutputStream(file.toPath())) {
            ImageIO.setUseCache(false);
            ImageIO.write(image, "png", out);
        } catch (IOException e) {
            throw new IOException("Cannot write " + file + ": " + e, e);
        }
    }
}
