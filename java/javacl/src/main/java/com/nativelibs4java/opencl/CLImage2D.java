package com.nativelibs4java.opencl;

import com.nativelibs4java.util.Pair;
import java.awt.Image;
import java.awt.image.BufferedImage;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import org.bridj.Pointer;
import org.ferrocl.Memory;

/**
 * A two-dimensional image.
 *
 * <p>With AWT images, four channels of a byte each are one ARGB int, so the colours agree for the order {@code BGRA}.
 * {@code LUMINANCE}, {@code INTENSITY} and four channels of 16 bits are gray. Pixels are always copied, so the {@code
 * allowDeoptimizing} parameters have no effect.
 */
public class CLImage2D extends CLImage {
    CLImage2D(CLContext context, Memory memory) {
        super(context, memory);
    }

    CLImage2D(CLImage2D twin, boolean live) {
        super(twin, live);
    }

    @Override
    CLMem standIn() {
        return new CLImage2D(this, false);
    }

    @InfoName("CL_IMAGE_ROW_PITCH")
    public long getRowPitch() {
        return CLInfoGetter.IMAGE.getLong(this, 0x1112);
    }

    @InfoName("CL_IMAGE_WIDTH")
    public long getWidth() {
        return CLInfoGetter.IMAGE.getLong(this, 0x1114);
    }

    @InfoName("CL_IMAGE_HEIGHT")
    public long getHeight() {
        return CLInfoGetter.IMAGE.getLong(this, 0x1115);
    }

    @Override
    protected long[] getDimensions() {
        return new long[] {getWidth(), getHeight()};
    }

    public CLEvent read(
            CLQueue queue,
            long x,
            long y,
            long width,
            long height,
            long rowPitch,
            Buffer out,
            boolean blocking,
            CLEvent... eventsToWaitFor) {
        return transfer(queue, true, x, y, 0, width, height, 1, rowPitch, 0, out, blocking, eventsToWaitFor);
    }

    public CLEvent read(
            CLQueue queue,
            long x,
            long y,
            long width,
            long height,
            long rowPitch,
            Pointer<?> out,
            boolean blocking,
            CLEvent... eventsToWaitFor) {
        return transfer(queue, true, x, y, 0, width, height, 1, rowPitch, 0, out, blocking, eventsToWaitFor);
    }

    public CLEvent write(
            CLQueue queue,
            long x,
            long y,
            long width,
            long height,
            long rowPitch,
            Buffer in,
            boolean blocking,
            CLEvent... eventsToWaitFor) {
        return transfer(queue, false, x, y, 0, width, height, 1, rowPitch, 0, in, blocking, eventsToWaitFor);
    }

    public CLEvent write(
            CLQueue queue,
            long x,
            long y,
            long width,
            long height,
            long rowPitch,
            Pointer<?> in,
            boolean blocking,
            CLEvent... eventsToWaitFor) {
        return transfer(queue, false, x, y, 0, width, height, 1, rowPitch, 0, in, blocking, eventsToWaitFor);
    }

    /** Reads into a new AWT image, and blocks. */
    public BufferedImage read(CLQueue queue, CLEvent... eventsToWaitFor) {
        BufferedImage image = PixelLayout.of(getFormat()).newImage((int) getWidth(), (int) getHeight());
        read(queue, image, false, eventsToWaitFor);
        return image;
    }

    /** Fills an AWT image from the top left corner of this one, and blocks. */
    public void read(
            CLQueue queue, BufferedImage out, boolean allowDeoptimizingDirectWrite, CLEvent... eventsToWaitFor) {
        PixelLayout layout = PixelLayout.of(getFormat());
        Buffer pixels = layout.newPixels(out.getWidth(), out.getHeight());
        read(queue, 0, 0, out.getWidth(), out.getHeight(), 0, pixels, true, eventsToWaitFor);
        layout.fromPixels(pixels, out);
    }

    /** Writes an AWT image to the top left corner, and blocks. */
    public void write(CLQueue queue, BufferedImage in) {
        write(queue, in, false, true);
    }

    public void write(
            CLQueue queue, BufferedImage in, boolean allowDeoptimizingDirectRead, CLEvent... eventsToWaitFor) {
        write(queue, in, allowDeoptimizingDirectRead, true, eventsToWaitFor);
    }

    /** Writes an AWT image to the top left corner, without blocking. */
    public CLEvent write(CLQueue queue, Image in, CLEvent... eventsToWaitFor) {
        return write(queue, in, false, false, eventsToWaitFor);
    }

    public CLEvent write(
            CLQueue queue,
            Image in,
            boolean allowDeoptimizingDirectRead,
            boolean blocking,
            CLEvent... eventsToWaitFor) {
        return write(
                queue,
                in,
                0,
                0,
                in.getWidth(null),
                in.getHeight(null),
                allowDeoptimizingDirectRead,
                blocking,
                eventsToWaitFor);
    }

    /** Writes the top left corner of an AWT image to a region of this one. */
    public CLEvent write(
            CLQueue queue,
            Image in,
            int x,
            int y,
            int width,
            int height,
            boolean allowDeoptimizingDirectRead,
            boolean blocking,
            CLEvent... eventsToWaitFor) {
        Buffer pixels = PixelLayout.of(getFormat()).toPixels(in, width, height);
        return write(queue, x, y, width, height, 0, pixels, blocking, eventsToWaitFor);
    }

    /** Maps the whole image, and blocks. The buffer is valid until {@link #unmap}. */
    public ByteBuffer map(CLQueue queue, MapFlags flags, CLEvent... eventsToWaitFor) {
        return mapLater(queue, flags, true, eventsToWaitFor).getFirst();
    }

    /** Maps a region, and blocks. {@code rowPitch} has no effect: see {@link #getMappedRowPitch}. */
    public ByteBuffer map(
            CLQueue queue,
            MapFlags flags,
            long x,
            long y,
            long width,
            long height,
            long rowPitch,
            CLEvent... eventsToWaitFor) {
        return mapLater(queue, flags, x, y, width, height, rowPitch, true, eventsToWaitFor)
                .getFirst();
    }

    public Pair<ByteBuffer, CLEvent> mapLater(
            CLQueue queue, MapFlags flags, boolean blocking, CLEvent... eventsToWaitFor) {
        return mapRegion(queue, flags, new long[] {0, 0}, getDimensions(), blocking, eventsToWaitFor);
    }

    public Pair<ByteBuffer, CLEvent> mapLater(
            CLQueue queue,
            MapFlags flags,
            long x,
            long y,
            long width,
            long height,
            long rowPitch,
            boolean blocking,
            CLEvent... eventsToWaitFor) {
        return mapRegion(queue, flags, new long[] {x, y}, new long[] {width, height}, blocking, eventsToWaitFor);
    }
}
