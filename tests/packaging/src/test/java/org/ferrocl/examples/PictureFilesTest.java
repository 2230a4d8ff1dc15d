package org.ferrocl.examples;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PictureFilesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({BufferedImage.TYPE_BYTE_GRAY + ", 0x40", BufferedImage.TYPE_USHORT_GRAY + ", 0x4040"})
    void greyKeepsItsBrightness(int type, int sample) throws IOException {
        BufferedImage image = new BufferedImage(1, 1, type);
        image.getRaster().setSample(0, 0, 0, sample);
        assertEquals(0xFF404040, read(encode(image, "png")).pixels[0]);
    }

    @ParameterizedTest
    @CsvSource({"1, 123456", "2, 321654", "3, 654321", "4, 456123", "5, 142536", "6, 415263", "7, 635241", "8, 362514"})
    void turnsAsExifSays(int orientation, String expected) {
        Picture stored = new Picture(3, 2);
        Arrays.setAll(stored.pixels, i -> '1' + i);
        assertArrayEquals(expected.chars().toArray(), Orientation.upright(stored, orientation).pixels);
    }

    @ParameterizedTest
    @ValueSource(strings = {"II", "MM"})
    void aPhotoTakenUprightIsUpright(String order) throws IOException {
        byte[] jpeg = encode(noise(), "jpg");
        int afterJfif = 20;
        ByteBuffer photo = ByteBuffer.allocate(jpeg.length + 36).put(jpeg, 0, afterJfif);
        photo.putShort((short) 0xFFE1).putShort((short) 34);
        photo.put(("Exif\0\0" + order).getBytes(StandardCharsets.US_ASCII));
        photo.order(order.equals("II") ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        photo.putShort((short) 42).putInt(8).putShort((short) 1);
        photo.putShort((short) 0x0112).putShort((short) 3).putInt(1).putShort((short) 6);
        photo.put(new byte[6]).put(jpeg, afterJfif, jpeg.length - afterJfif);
        assertArrayEquals(Orientation.upright(read(jpeg), 6).pixels, read(photo.array()).pixels);
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpg"})
    void refusesHalfAFile(String format) throws IOException {
        byte[] whole = encode(noise(), format);
        assertRefused(Arrays.copyOf(whole, whole.length / 2), "Cannot read");
    }

    @Test
    void refusesAHugePictureBeforeDecodingIt() throws IOException {
        byte[] png = encode(noise(), "png");
        ByteBuffer.wrap(png).putInt(16, 100_000).putInt(20, 100_000);
        assertRefused(png, "100000 x 100000 pixels");
    }

    private void assertRefused(byte[] file, String reason) {
        String message = assertThrows(IOException.class, () -> read(file)).getMessage();
        assertTrue(message.contains(reason), message);
    }

    private Picture read(byte[] file) throws IOException {
        return PictureFiles.read(Files.write(folder.resolve("picture"), file).toFile());
    }

    private static BufferedImage noise() {
        BufferedImage image = new BufferedImage(96, 64, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, 96, 64, new Random(1).ints(96 * 64).toArray(), 0, 96);
        return image;
    }

    private static byte[] encode(BufferedImage image, String format) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(image, format, bytes);
        return bytes.toByteArray();
    }
}
