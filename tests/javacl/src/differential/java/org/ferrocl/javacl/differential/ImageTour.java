package org.ferrocl.javacl.differential;

import static com.nativelibs4java.opencl.CLMem.Usage.InputOutput;
import static org.ferrocl.javacl.differential.Transcript.text;
import static org.ferrocl.javacl.differential.Transcript.value;

import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLImage2D;
import com.nativelibs4java.opencl.CLImage3D;
import com.nativelibs4java.opencl.CLImageFormat;
import com.nativelibs4java.opencl.CLImageFormat.ChannelDataType;
import com.nativelibs4java.opencl.CLImageFormat.ChannelOrder;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLQueue;
import com.nativelibs4java.util.NIOUtils;
import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Random;
import org.bridj.Pointer;

/** Images from and to AWT, and random operations on regions. */
record ImageTour(CLContext context, CLQueue queue, Random random) {
    private static final int SIDE = 5;
    private static final CLImageFormat BGRA = new CLImageFormat(ChannelOrder.BGRA, ChannelDataType.UNormInt8);

    void run() {
        for (int type = BufferedImage.TYPE_INT_RGB; type <= BufferedImage.TYPE_BYTE_INDEXED; type++) {
            BufferedImage picture = picture(type);
            value("image of type " + type, () -> {
                CLImage2D image = context.createImage2D(InputOutput, picture, false);
                return image.getFormat() + bytes(image) + pixels(image.read(queue));
            });
        }
        for (CLImageFormat format : context.getSupportedImageFormats(CLMem.Flags.ReadWrite, CLMem.ObjectType.Image2D)) {
            CLImage2D image = image(format);
            value("picture of " + format, () -> {
                image.write(queue, picture(image.read(queue).getType()));
                return pixels(image.read(queue)) + bytes(image);
            });
        }
        CLImage2D image = image(BGRA);
        for (int step = 0; step < 40; step++) {
            int operation = random.nextInt(6);
            value("image operation " + operation, () -> apply(operation, image) + bytes(image));
        }
        value("fill with no colour", () -> image.fillImage(queue, "red"));
        value("volume", this::volume);
    }

    private String apply(int operation, CLImage2D image) {
        int x = random.nextInt(SIDE);
        int y = random.nextInt(SIDE);
        long width = 1L + random.nextInt(SIDE - x);
        long height = 1L + random.nextInt(SIDE - y);
        long pitch = random.nextBoolean() ? 0 : 4 * (width + 1);
        ByteBuffer host = noise(4 * SIDE * (SIDE + 1));
        long[] origin = {x, y};
        long[] region = {width, height};
        Object event =
                switch (operation) {
                    case 0 -> image.write(queue, x, y, width, height, pitch, host, false);
                    case 1 -> image.write(queue, x, y, width, height, pitch, Pointer.pointerToBytes(host), true);
                    case 2 -> image.read(queue, x, y, width, height, pitch, host, false);
                    case 3 -> image.fillImage(queue, new float[] {1, 0, random.nextFloat(), 1}, origin, region);
                    case 4 -> image(BGRA).copyTo(queue, image, new long[] {0, 0}, origin, region);
                    default -> image(BGRA).copyTo(queue, image);
                };
        queue.finish();
        return event + hex(host);
    }

    private String volume() {
        CLImage3D volume = context.createImage3D(InputOutput, BGRA, 3, 3, 3, 0, 0, noise(108), true);
        volume.write(queue, 1, 0, 1, 2, 2, 2, 12, 36, noise(72), true);
        ByteBuffer out = noise(108);
        volume.read(queue, 0, 0, 0, 3, 3, 3, 0, 0, out, true);
        return hex(out);
    }

    private CLImage2D image(CLImageFormat format) {
        return context.createImage2D(InputOutput, format, SIDE, SIDE, 0, noise(16 * SIDE * SIDE), true);
    }

    private BufferedImage picture(int type) {
        BufferedImage picture = new BufferedImage(SIDE, SIDE, type);
        picture.setRGB(0, 0, SIDE, SIDE, random.ints(SIDE * SIDE).toArray(), 0, SIDE);
        return picture;
    }

    private ByteBuffer noise(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return NIOUtils.directBytes(length, null).put(0, bytes);
    }

    private String bytes(CLImage2D image) {
        ByteBuffer bytes = NIOUtils.directBytes((int) image.getElementSize() * SIDE * SIDE, null);
        image.read(queue, 0, 0, SIDE, SIDE, 0, bytes, true);
        return hex(bytes);
    }

    private static String hex(ByteBuffer bytes) {
        return " " + HexFormat.of().formatHex((byte[]) NIOUtils.getArray(bytes));
    }

    private static String pixels(BufferedImage picture) {
        return " type " + picture.getType() + text(picture.getRaster().getDataElements(0, 0, SIDE, SIDE, null));
    }
}
