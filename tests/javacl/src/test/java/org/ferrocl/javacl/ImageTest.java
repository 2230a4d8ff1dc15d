package org.ferrocl.javacl;

import static org.ferrocl.testing.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.nativelibs4java.opencl.CLEvent;
import com.nativelibs4java.opencl.CLException;
import com.nativelibs4java.opencl.CLImage2D;
import com.nativelibs4java.opencl.CLImage3D;
import com.nativelibs4java.opencl.CLImageFormat;
import com.nativelibs4java.opencl.CLImageFormat.ChannelDataType;
import com.nativelibs4java.opencl.CLImageFormat.ChannelOrder;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLSampler;
import com.nativelibs4java.util.NIOUtils;
import com.nativelibs4java.util.Pair;
import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.ShortBuffer;
import java.util.List;
import java.util.Set;
import org.bridj.Pointer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("pointers")
class ImageTest extends OnDevice {
    private static final CLImageFormat BYTES = new CLImageFormat(ChannelOrder.RGBA, ChannelDataType.UNormInt8);
    private static final CLImageFormat FLOATS = new CLImageFormat(ChannelOrder.RGBA, ChannelDataType.Float);

    @BeforeEach
    void needImages() {
        assumeTrue(queue.getDevice().hasImageSupport());
    }

    private CLImage2D image() {
        return context.createImage2D(USAGE, BYTES, 4, 3, 0, IntBuffer.wrap(range(0, 12)), true);
    }

    private CLImage3D volume() {
        return context.createImage3D(USAGE, BYTES, 4, 3, 2, 0, 0, IntBuffer.wrap(range(0, 24)), true);
    }

    private int[] pixels(CLImage2D image) {
        Pointer<Integer> out = Pointer.allocateInts(12);
        image.read(queue, 0, 0, 4, 3, 0, out, true);
        return out.getInts();
    }

    @Test
    void hostMemoryThatIsTooShortIsRefused() {
        CLImage2D image = image();
        Pointer<Integer> pointer = Pointer.allocateInts(11);
        IntBuffer nio = NIOUtils.directInts(11, null);
        assertRefused(CLException.class, () -> image.read(queue, 0, 0, 4, 3, 0, pointer, true), "48", "44");
        assertRefused(CLException.class, () -> image.write(queue, 0, 0, 4, 3, 0, nio, false), "48", "44");
        assertRefused(CLException.class, () -> image.write(queue, 0, 0, 2, 3, 20, pointer, true), "48", "44");
        assertRefused(CLException.class, () -> volume().read(queue, 0, 0, 0, 4, 3, 2, 0, 0, nio, true), "96", "44");
        assertRefused(CLException.class, () -> context.createImage2D(USAGE, BYTES, 4, 3, 0, nio, true), "48", "44");
        assertRefused(
                CLException.class, () -> context.createImage3D(USAGE, BYTES, 4, 3, 2, 0, 0, nio, false), "96", "44");
        assertArrayEquals(range(0, 12), pixels(image));
    }

    @Test
    void aRegionOutsideTheImageIsRefused() {
        CLImage2D image = image();
        Pointer<Integer> host = Pointer.allocateInts(64);
        assertRefused(CLException.class, () -> image.write(queue, 3, 0, 2, 1, 0, host, true), "4 x 3");
        assertRefused(CLException.class, () -> image.write(queue, -1, 0, 2, 1, 0, host, true), "(-1, 0, 0)");
        assertArrayEquals(range(0, 12), pixels(image));
    }

    @Test
    void pitchesAreUsed() {
        IntBuffer out = IntBuffer.allocate(10);
        volume().read(queue, 1, 1, 0, 2, 2, 2, 8, 24, out, true);
        assertArrayEquals(new int[] {5, 6, 9, 10, 0, 0, 17, 18, 21, 22}, out.array());
    }

    @Test
    void channelsOfTheOtherByteOrderAreRefused() {
        FloatBuffer floats = NIOUtils.directFloats(4, ByteOrder.BIG_ENDIAN);
        CLImage2D image = context.createImage2D(USAGE, FLOATS, 1, 1);
        assertRefused(
                IllegalArgumentException.class, () -> image.write(queue, 0, 0, 1, 1, 0, floats, true), "byte order");
        assertRefused(
                IllegalArgumentException.class,
                () -> context.createImage2D(USAGE, FLOATS, 1, 1, 0, floats, true),
                "byte order");

        CLImage2D bytes = image();
        bytes.write(
                queue,
                0,
                0,
                1,
                1,
                0,
                NIOUtils.directInts(1, ByteOrder.BIG_ENDIAN).put(0x01020304),
                true);
        assertEquals(0x04030201, pixels(bytes)[0]);
    }

    @Test
    void anImageIsMappedAndUnmappedFromAnyPosition() {
        CLImage2D image = image();
        ByteBuffer mapped = image.map(queue, CLMem.MapFlags.ReadWrite, 1, 1, 2, 2, 0);
        assertEquals(9, mapped.getInt((int) image.getMappedRowPitch(mapped)));
        image.unmap(queue, mapped.putInt(-5)).waitFor();
        assertEquals(-5, pixels(image)[5]);
        assertRefused(IllegalArgumentException.class, () -> image.getMappedRowPitch(mapped), "no open mapping");
    }

    @Test
    void aRegionThatIsMappedTwiceStaysOpenUntilItsSecondUnmapping() {
        CLImage2D image = image();
        ByteBuffer first = image.map(queue, CLMem.MapFlags.Read);
        ByteBuffer second = image.map(queue, CLMem.MapFlags.Read);
        image.unmap(queue, first);
        assertEquals(4, second.getInt((int) image.getMappedRowPitch(second)));
        image.unmap(queue, second).waitFor();
        assertRefused(IllegalArgumentException.class, () -> image.getMappedRowPitch(second), "no open mapping");
    }

    @Test
    void aMappingIsEmptyOnceItsImageIsReleased() {
        CLImage3D volume = volume();
        Pair<ByteBuffer, CLEvent> mapped = volume.mapLater(queue, CLMem.MapFlags.Read);
        mapped.getSecond().waitFor();
        assertEquals(12, mapped.getFirst().getInt((int) volume.getMappedSlicePitch(mapped.getFirst())));
        volume.release();
        assertThrows(IndexOutOfBoundsException.class, () -> mapped.getFirst().getInt(0));
    }

    @Test
    void wideColoursAreReadAsTheirMeanGray() {
        CLImageFormat format = new CLImageFormat(ChannelOrder.RGBA, ChannelDataType.UNormInt16);
        ShortBuffer pixel = ShortBuffer.wrap(new short[] {(short) 60_000, 0, 0, 0});
        assertEquals(
                20_000,
                context.createImage2D(USAGE, format, 1, 1, 0, pixel, true)
                        .read(queue)
                        .getRaster()
                        .getSample(0, 0, 0));
    }

    @Test
    void noFormatIsListedTwice() {
        List<CLImageFormat> formats =
                List.of(context.getSupportedImageFormats(CLMem.Flags.ReadOnly, CLMem.ObjectType.Image2D));
        assertTrue(formats.containsAll(List.of(BYTES, FLOATS)));
        assertEquals(formats.size(), Set.copyOf(formats).size());
    }

    @Test
    void aKernelSeesTheColoursOfASubimage() {
        BufferedImage picture = new BufferedImage(3, 3, BufferedImage.TYPE_INT_ARGB);
        picture.setRGB(1, 1, 0xFF102030);
        CLImage2D in = context.createImage2D(USAGE, picture.getSubimage(1, 1, 2, 2), true);
        CLImage2D out = context.createImage2D(USAGE, in.getFormat(), 2, 2);
        CLSampler sampler = context.createSampler(false, CLSampler.AddressingMode.Clamp, CLSampler.FilterMode.Nearest);
        CLKernel kernel = context.createProgram("""
                        kernel void red(read_only image2d_t in, write_only image2d_t out, sampler_t sampler) {
                            int2 at = (int2)(get_global_id(0), get_global_id(1));
                            write_imagef(out, at, read_imagef(in, sampler, at) * (float4)(1, 0, 0, 1));
                        }
                        """).createKernel("red", in, out, sampler);
        assertEquals(
                0xFF100000,
                out.read(queue, kernel.enqueueNDRange(queue, new int[] {2, 2})).getRGB(0, 0));

        assertRefused(CLException.class, () -> kernel.setArg(0, counting(4)), "image2d_t in");
        sampler.release();
        assertRefused(CLException.InvalidSampler.class, () -> kernel.enqueueTask(queue), "sampler", "released");
    }
}
