package com.jogamp.opencl;

import static com.jogamp.opencl.CLEventList.waits;
import static com.jogamp.opencl.CLEventList.wanted;
import static com.jogamp.opencl.PointerBuffers.along;

import com.jogamp.common.nio.PointerBuffer;
import com.jogamp.opencl.gl.CLGLObject;
import com.jogamp.opencl.llb.CL;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.Objects;
import org.ferrocl.Event;
import org.ferrocl.ImageTransfers;
import org.ferrocl.Launches;
import org.ferrocl.Mapping;
import org.ferrocl.Queue;
import org.ferrocl.Transfers;
import org.ferrocl.Values;

/**
 * Sends commands to one device. Any thread may use a queue.
 *
 * <p>The forms of a command differ in their last parameters, each of which may be null: it starts once the events of
 * {@code condition} are complete, and adds its own event to {@code events}. With {@code blocking}, the call returns when
 * the command has ended; without, its host buffer is held until then, and the program should leave it alone.
 *
 * <p>Offsets, lengths and pitches are in bytes, and a pitch of 0 means packed. An image's origins and ranges are in
 * pixels. A call that is refused has enqueued nothing.
 */
public class CLCommandQueue extends CLObjectResource {
    private final Queue core;
    private final CLDevice device;
    private final long properties;

    CLCommandQueue(CLContext context, Queue core, CLDevice device, long properties) {
        super(context, core);
        this.core = core;
        this.device = device;
        this.properties = properties;
    }

    /** Writes {@link CLMemory#getNIOSize} bytes at the start of a buffer from its host buffer. */
    public CLCommandQueue putWriteBuffer(CLBuffer<?> buffer, boolean blocking) {
        return putWriteBuffer(buffer, blocking, null, null);
    }

    public CLCommandQueue putWriteBuffer(CLBuffer<?> buffer, boolean blocking, CLEventList events) {
        return putWriteBuffer(buffer, blocking, null, events);
    }

    public CLCommandQueue putWriteBuffer(
            CLBuffer<?> buffer, boolean blocking, CLEventList condition, CLEventList events) {
        return record(events, HostTransfers.whole(core, false, buffer, blocking, condition, events));
    }

    /** Reads {@link CLMemory#getNIOSize} bytes at the start of a buffer into its host buffer. */
    public CLCommandQueue putReadBuffer(CLBuffer<?> buffer, boolean blocking) {
        return putReadBuffer(buffer, blocking, null, null);
    }

    public CLCommandQueue putReadBuffer(CLBuffer<?> buffer, boolean blocking, CLEventList events) {
        return putReadBuffer(buffer, blocking, null, events);
    }

    public CLCommandQueue putReadBuffer(
            CLBuffer<?> buffer, boolean blocking, CLEventList condition, CLEventList events) {
        return record(events, HostTransfers.whole(core, true, buffer, blocking, condition, events));
    }

    /**
     * Writes {@code length} bytes at {@code offset} from any NIO buffer, starting at its position, which stays as it
     * is. A heap buffer may be changed again once the call returns.
     *
     * <p>A FerroCL extension.
     */
    public CLCommandQueue putWriteBuffer(
            CLBuffer<?> buffer, long offset, long length, Buffer source, boolean blocking) {
        return putWriteBuffer(buffer, offset, length, source, blocking, null, null);
    }

    /** A FerroCL extension: the same, with events. */
    public CLCommandQueue putWriteBuffer(
            CLBuffer<?> buffer,
            long offset,
            long length,
            Buffer source,
            boolean blocking,
            CLEventList condition,
            CLEventList events) {
        return record(
                events, HostTransfers.range(core, false, buffer, offset, length, source, blocking, condition, events));
    }

    /** A FerroCL extension: writes {@code length} bytes at {@code offset} from an array, and blocks. */
    public CLCommandQueue putWriteBuffer(CLBuffer<?> buffer, long offset, long length, byte[] source) {
        return transferArray(false, buffer, offset, length, source);
    }

    /** A FerroCL extension: writes {@code length} bytes at {@code offset} from an array, and blocks. */
    public CLCommandQueue putWriteBuffer(CLBuffer<?> buffer, long offset, long length, short[] source) {
        return transferArray(false, buffer, offset, length, source);
    }

    /** A FerroCL extension: writes {@code length} bytes at {@code offset} from an array, and blocks. */
    public CLCommandQueue putWriteBuffer(CLBuffer<?> buffer, long offset, long length, char[] source) {
        return transferArray(false, buffer, offset, length, source);
    }

    /** A FerroCL extension: writes {@code length} bytes at {@code offset} from an array, and blocks. */
    public CLCommandQueue putWriteBuffer(CLBuffer<?> buffer, long offset, long length, int[] source) {
        return transferArray(false, buffer, offset, length, source);
    }

    /** A FerroCL extension: writes {@code length} bytes at {@code offset} from an array, and blocks. */
    public CLCommandQueue putWriteBuffer(CLBuffer<?> buffer, long offset, long length, long[] source) {
        return transferArray(false, buffer, offset, length, source);
    }

    /** A FerroCL extension: writes {@code length} bytes at {@code offset} from an array, and blocks. */
    public CLCommandQueue putWriteBuffer(CLBuffer<?> buffer, long offset, long length, float[] source) {
        return transferArray(false, buffer, offset, length, source);
    }

    /** A FerroCL extension: writes {@code length} bytes at {@code offset} from an array, and blocks. */
    public CLCommandQueue putWriteBuffer(CLBuffer<?> buffer, long offset, long length, double[] source) {
        return transferArray(false, buffer, offset, length, source);
    }

    /**
     * Reads {@code length} bytes at {@code offset} into any NIO buffer, starting at its position, which stays as it is.
     * A read into a heap buffer always blocks.
     *
     * <p>A FerroCL extension.
     */
    public CLCommandQueue putReadBuffer(CLBuffer<?> buffer, long offset, long length, Buffer target, boolean blocking) {
        return putReadBuffer(buffer, offset, length, target, blocking, null, null);
    }

    /** A FerroCL extension: the same, with events. */
    public CLCommandQueue putReadBuffer(
            CLBuffer<?> buffer,
            long offset,
            long length,
            Buffer target,
            boolean blocking,
            CLEventList condition,
            CLEventList events) {
        return record(
                events, HostTransfers.range(core, true, buffer, offset, length, target, blocking, condition, events));
    }

    /** A FerroCL extension: reads {@code length} bytes at {@code offset} into an array, and blocks. */
    public CLCommandQueue putReadBuffer(CLBuffer<?> buffer, long offset, long length, byte[] target) {
        return transferArray(true, buffer, offset, length, target);
    }

    /** A FerroCL extension: reads {@code length} bytes at {@code offset} into an array, and blocks. */
    public CLCommandQueue putReadBuffer(CLBuffer<?> buffer, long offset, long length, short[] target) {
        return transferArray(true, buffer, offset, length, target);
    }

    /** A FerroCL extension: reads {@code length} bytes at {@code offset} into an array, and blocks. */
    public CLCommandQueue putReadBuffer(CLBuffer<?> buffer, long offset, long length, char[] target) {
        return transferArray(true, buffer, offset, length, target);
    }

    /** A FerroCL extension: reads {@code length} bytes at {@code offset} into an array, and blocks. */
    public CLCommandQueue putReadBuffer(CLBuffer<?> buffer, long offset, long length, int[] target) {
        return transferArray(true, buffer, offset, length, target);
    }

    /** A FerroCL extension: reads {@code length} bytes at {@code offset} into an array, and blocks. */
    public CLCommandQueue putReadBuffer(CLBuffer<?> buffer, long offset, long length, long[] target) {
        return transferArray(true, buffer, offset, length, target);
    }

    /** A FerroCL extension: reads {@code length} bytes at {@code offset} into an array, and blocks. */
    public CLCommandQueue putReadBuffer(CLBuffer<?> buffer, long offset, long length, float[] target) {
        return transferArray(true, buffer, offset, length, target);
    }

    /** A FerroCL extension: reads {@code length} bytes at {@code offset} into an array, and blocks. */
    public CLCommandQueue putReadBuffer(CLBuffer<?> buffer, long offset, long length, double[] target) {
        return transferArray(true, buffer, offset, length, target);
    }

    private CLCommandQueue transferArray(boolean read, CLBuffer<?> buffer, long offset, long length, Object array) {
        Transfers.transferArray(core, read, buffer.core, offset, length, array);
        return this;
    }

    /** Copies all of {@code src} to the start of {@code dest}. */
    public CLCommandQueue putCopyBuffer(CLBuffer<?> src, CLBuffer<?> dest) {
        return putCopyBuffer(src, dest, src.getCLSize());
    }

    /** Copies the first bytes of {@code src} to the start of {@code dest}. */
    public CLCommandQueue putCopyBuffer(CLBuffer<?> src, CLBuffer<?> dest, long bytesToCopy) {
        return putCopyBuffer(src, dest, 0, 0, bytesToCopy, null, null);
    }

    /** Copies a range of bytes. */
    public CLCommandQueue putCopyBuffer(
            CLBuffer<?> src, CLBuffer<?> dest, int srcOffset, int destOffset, long bytesToCopy, CLEventList events) {
        return putCopyBuffer(src, dest, srcOffset, destOffset, bytesToCopy, null, events);
    }

    public CLCommandQueue putCopyBuffer(
            CLBuffer<?> src,
            CLBuffer<?> dest,
            int srcOffset,
            int destOffset,
            long bytesToCopy,
            CLEventList condition,
            CLEventList events) {
        return putCopyBuffer(src, dest, (long) srcOffset, (long) destOffset, bytesToCopy, condition, events);
    }

    /** Copies a range of bytes at offsets beyond 2 GiB.
     *
     * <p>A FerroCL extension.
     */
    public CLCommandQueue putCopyBuffer(
            CLBuffer<?> src, CLBuffer<?> dest, long srcOffset, long destOffset, long bytesToCopy, CLEventList events) {
        return putCopyBuffer(src, dest, srcOffset, destOffset, bytesToCopy, null, events);
    }

    /** A FerroCL extension: the same, with events. */
    public CLCommandQueue putCopyBuffer(
            CLBuffer<?> src,
            CLBuffer<?> dest,
            long srcOffset,
            long destOffset,
            long bytesToCopy,
            CLEventList condition,
            CLEventList events) {
        return record(
                events,
                Transfers.copy(
                        core,
                        src.core,
                        dest.core,
                        srcOffset,
                        destOffset,
                        bytesToCopy,
                        waits(condition),
                        wanted(events)));
    }

    /** Fills a buffer with copies of what remains in {@code pattern}: 1, 2, 4 and so on up to 128 bytes.
     *
     * <p>A FerroCL extension; needs OpenCL 1.2.
     */
    public CLCommandQueue putFillBuffer(CLBuffer<?> buffer, Buffer pattern) {
        return putFillBuffer(buffer, pattern, 0, buffer.getCLSize());
    }

    /** Fills a range, whose offset and length are multiples of the pattern's size.
     *
     * <p>A FerroCL extension; needs OpenCL 1.2.
     */
    public CLCommandQueue putFillBuffer(CLBuffer<?> buffer, Buffer pattern, long offset, long length) {
        return putFillBuffer(buffer, pattern, offset, length, null, null);
    }

    /** A FerroCL extension: the same, with events. */
    public CLCommandQueue putFillBuffer(
            CLBuffer<?> buffer, Buffer pattern, long offset, long length, CLEventList condition, CLEventList events) {
        return record(
                events,
                Transfers.fill(
                        core,
                        buffer.core,
                        Values.remaining(pattern),
                        offset,
                        length,
                        waits(condition),
                        wanted(events)));
    }

    /** Writes a rectangle of rows that are {@code rangeX} bytes long on both sides. */
    public CLCommandQueue putWriteBufferRect(
            CLBuffer<?> buffer,
            int originX,
            int originY,
            int hostX,
            int hostY,
            int rangeX,
            int rangeY,
            boolean blocking,
            CLEventList condition,
            CLEventList events) {
        return putWriteBufferRect(
                buffer, originX, originY, hostX, hostY, rangeX, rangeY, 0L, 0L, 0L, 0L, blocking, condition, events);
    }

    /** Writes a rectangle. X counts bytes, and Y rows. */
    public CLCommandQueue putWriteBufferRect(
            CLBuffer<?> buffer,
            int originX,
            int originY,
            int hostX,
            int hostY,
            int rangeX,
            int rangeY,
            long rowPitch,
            long slicePitch,
            long hostRowPitch,
            long hostSlicePitch,
            boolean blocking,
            CLEventList condition,
            CLEventList events) {
        return putWriteBufferRect(
                buffer,
                originX,
                originY,
                0,
                hostX,
                hostY,
                0,
                rangeX,
                rangeY,
                1,
                rowPitch,
                slicePitch,
                hostRowPitch,
                hostSlicePitch,
                blocking,
                condition,
                events);
    }

    /** Writes a box whose rows and slices are packed on both sides. */
    public CLCommandQueue putWriteBufferRect(
            CLBuffer<?> buffer,
            int originX,
            int originY,
            int originZ,
            int hostX,
            int hostY,
            int hostZ,
            int rangeX,
            int rangeY,
            int rangeZ,
            boolean blocking,
            CLEventList condition,
            CLEventList events) {
        return putWriteBufferRect(
                buffer, originX, originY, originZ, hostX, hostY, hostZ, rangeX, rangeY, rangeZ, 0L, 0L, 0L, 0L,
                blocking, condition, events);
    }

    /** Writes a box. X counts bytes, Y rows and Z slices. */
    public CLCommandQueue putWriteBufferRect(
            CLBuffer<?> buffer,
            int originX,
            int originY,
            int originZ,
            int hostX,
            int hostY,
            int hostZ,
            int rangeX,
            int rangeY,
            int rangeZ,
            long rowPitch,
            long slicePitch,
            long hostRowPitch,
            long hostSlicePitch,
            boolean blocking,
            CLEventList condition,
            CLEventList events) {
        return record(
                events,
                HostTransfers.rectangle(
                        core,
                        false,
                        buffer,
                        originX,
                        originY,
                        originZ,
                        hostX,
                        hostY,
                        hostZ,
                        rangeX,
                        rangeY,
                        rangeZ,
                        rowPitch,
                        slicePitch,
                        hostRowPitch,
                        hostSlicePitch,
                        blocking,
                        condition,
                        events));
    }

    /** Reads a rectangle of rows that are {@code rangeX} bytes long on both sides. */
    public CLCommandQueue putReadBufferRect(
            CLBuffer<?> buffer,
            int originX,
            int originY,
            int hostX,
            int hostY,
            int rangeX,
            int rangeY,
            boolean blocking,
            CLEventList condition,
            CLEventList events) {
        return putReadBufferRect(
                buffer, originX, originY, hostX, hostY, rangeX, rangeY, 0L, 0L, 0L, 0L, blocking, condition, events);
    }

    /** Reads a rectangle. X counts bytes, and Y rows. */
    public CLCommandQueue putReadBufferRect(
            CLBuffer<?> buffer,
            int originX,
            int originY,
            int hostX,
            int hostY,
            int rangeX,
            int rangeY,
            long rowPitch,
            long slicePitch,
            long hostRowPitch,
            long hostSlicePitch,
            boolean blocking,
            CLEventList condition,
            CLEventList events) {
        return putReadBufferRect(
                buffer,
                originX,
                originY,
                0,
                hostX,
                hostY,
                0,
                rangeX,
                rangeY,
                1,
                rowPitch,
                slicePitch,
                hostRowPitch,
                hostSlicePitch,
                blocking,
                condition,
                events);
    }

    /** Reads a box whose rows and slices are packed on both sides. */
    public CLCommandQueue putReadBufferRect(
            CLBuffer<?> buffer,
            int originX,
            int originY,
            int originZ,
            int hostX,
            int hostY,
            int hostZ,
            int rangeX,
            int rangeY,
            int rangeZ,
            boolean blocking,
            CLEventList condition,
            CLEventList events) {
        return putReadBufferRect(
                buffer, originX, originY, originZ, hostX, hostY, hostZ, rangeX, rangeY, rangeZ, 0L, 0L, 0L, 0L,
                blocking, condition, events);
    }

    /** Reads a box. X counts bytes, Y rows and Z slices. */
    public CLCommandQueue putReadBufferRect(
            CLBuffer<?> buffer,
            int originX,
            int originY,
            int originZ,
            int hostX,
            int hostY,
            int hostZ,
            int rangeX,
            int rangeY,
            int rangeZ,
            long rowPitch,
            long slicePitch,
            long hostRowPitch,
            long hostSlicePitch,
            boolean blocking,
            CLEventList condition,
            CLEventList events) {
        return record(
                events,
                HostTransfers.rectangle(
                        core,
                        true,
                        buffer,
                        originX,
                        originY,
                        originZ,
                        hostX,
                        hostY,
                        hostZ,
                        rangeX,
                        rangeY,
                        rangeZ,
                        rowPitch,
                        slicePitch,
                        hostRowPitch,
                        hostSlicePitch,
                        blocking,
                        condition,
                        events));
    }

    /** Copies a rectangle of rows that are {@code rangeX} bytes long on both sides. */
    public CLCommandQueue putCopyBufferRect(
            CLBuffer<?> src,
            CLBuffer<?> dest,
            int srcX,
            int srcY,
            int destX,
            int destY,
            int rangeX,
            int rangeY,
            CLEventList condition,
            CLEventList events) {
        return putCopyBufferRect(
                src, dest, srcX, srcY, destX, destY, rangeX, rangeY, 0L, 0L, 0L, 0L, condition, events);
    }

    /** Copies a rectangle. X counts bytes, and Y rows. */
    public CLCommandQueue putCopyBufferRect(
            CLBuffer<?> src,
            CLBuffer<?> dest,
            int srcX,
            int srcY,
            int destX,
            int destY,
            int rangeX,
            int rangeY,
            long srcRowPitch,
            long srcSlicePitch,
            long destRowPitch,
            long destSlicePitch,
            CLEventList condition,
            CLEventList events) {
        return putCopyBufferRect(
                src,
                dest,
                srcX,
                srcY,
                0,
                destX,
                destY,
                0,
                rangeX,
                rangeY,
                1,
                srcRowPitch,
                srcSlicePitch,
                destRowPitch,
                destSlicePitch,
                condition,
                events);
    }

    /** Copies a box whose rows and slices are packed on both sides. */
    public CLCommandQueue putCopyBufferRect(
            CLBuffer<?> src,
            CLBuffer<?> dest,
            int srcX,
            int srcY,
            int srcZ,
            int destX,
            int destY,
            int destZ,
            int rangeX,
            int rangeY,
            int rangeZ,
            CLEventList condition,
            CLEventList events) {
        return putCopyBufferRect(
                src, dest, srcX, srcY, srcZ, destX, destY, destZ, rangeX, rangeY, rangeZ, 0L, 0L, 0L, 0L, condition,
                events);
    }

    /** Copies a box. X counts bytes, Y rows and Z slices. */
    public CLCommandQueue putCopyBufferRect(
            CLBuffer<?> src,
            CLBuffer<?> dest,
            int srcX,
            int srcY,
            int srcZ,
            int destX,
            int destY,
            int destZ,
            int rangeX,
            int rangeY,
            int rangeZ,
            long srcRowPitch,
            long srcSlicePitch,
            long destRowPitch,
            long destSlicePitch,
            CLEventList condition,
            CLEventList events) {
        return record(
                events,
                Transfers.copyRect(
                        core,
                        src.core,
                        dest.core,
                        srcX,
                        srcY,
                        srcZ,
                        destX,
                        destY,
                        destZ,
                        rangeX,
                        rangeY,
                        rangeZ,
                        srcRowPitch,
                        srcSlicePitch,
                        destRowPitch,
                        destSlicePitch,
                        waits(condition),
                        wanted(events)));
    }

    /** Writes a whole image from packed pixels in its host buffer. */
    public CLCommandQueue putWriteImage(CLImage2d<?> image, boolean blocking) {
        return putWriteImage(image, blocking, null, null);
    }

    public CLCommandQueue putWriteImage(CLImage2d<?> image, boolean blocking, CLEventList events) {
        return putWriteImage(image, blocking, null, events);
    }

    public CLCommandQueue putWriteImage(
            CLImage2d<?> image, boolean blocking, CLEventList condition, CLEventList events) {
        return putWriteImage(image, 0, 0, 0, image.width, image.height, blocking, condition, events);
    }

    /** Writes a region. The pitch is the host buffer's. */
    public CLCommandQueue putWriteImage(
            CLImage2d<?> image, int rowPitch, int originX, int originY, int rangeX, int rangeY, boolean blocking) {
        return putWriteImage(image, rowPitch, originX, originY, rangeX, rangeY, blocking, null, null);
    }

    public CLCommandQueue putWriteImage(
            CLImage2d<?> image,
            int rowPitch,
            int originX,
            int originY,
            int rangeX,
            int rangeY,
            boolean blocking,
            CLEventList condition,
            CLEventList events) {
        return record(
                events,
                HostTransfers.image(
                        core, false, image, rowPitch, 0, originX, originY, 0, rangeX, rangeY, 1, blocking, condition,
                        events));
    }

    /** Writes a whole image from packed pixels in its host buffer. */
    public CLCommandQueue putWriteImage(CLImage3d<?> image, boolean blocking) {
        return putWriteImage(image, blocking, null, null);
    }

    public CLCommandQueue putWriteImage(CLImage3d<?> image, boolean blocking, CLEventList events) {
        return putWriteImage(image, blocking, null, events);
    }

    public CLCommandQueue putWriteImage(
            CLImage3d<?> image, boolean blocking, CLEventList condition, CLEventList events) {
        return putWriteImage(image, 0, 0, 0, 0, 0, image.width, image.height, image.depth, blocking, condition, events);
    }

    /** Writes a region. The pitches are the host buffer's. */
    public CLCommandQueue putWriteImage(
            CLImage3d<?> image,
            int rowPitch,
            int slicePitch,
            int originX,
            int originY,
            int originZ,
            int rangeX,
            int rangeY,
            int rangeZ,
            boolean blocking) {
        return putWriteImage(
                image, rowPitch, slicePitch, originX, originY, originZ, rangeX, rangeY, rangeZ, blocking, null, null);
    }

    public CLCommandQueue putWriteImage(
            CLImage3d<?> image,
            int rowPitch,
            int slicePitch,
            int originX,
            int originY,
            int originZ,
            int rangeX,
            int rangeY,
            int rangeZ,
            boolean blocking,
            CLEventList condition,
            CLEventList events) {
        return record(
                events,
                HostTransfers.image(
                        core,
                        false,
                        image,
                        rowPitch,
                        slicePitch,
                        originX,
                        originY,
                        originZ,
                        rangeX,
                        rangeY,
                        rangeZ,
                        blocking,
                        condition,
                        events));
    }

    /** Reads a whole image into packed pixels in its host buffer. */
    public CLCommandQueue putReadImage(CLImage2d<?> image, boolean blocking) {
        return putReadImage(image, blocking, null, null);
    }

    public CLCommandQueue putReadImage(CLImage2d<?> image, boolean blocking, CLEventList events) {
        return putReadImage(image, blocking, null, events);
    }

    public CLCommandQueue putReadImage(
            CLImage2d<?> image, boolean blocking, CLEventList condition, CLEventList events) {
        return putReadImage(image, 0, 0, 0, image.width, image.height, blocking, condition, events);
    }

    /** Reads a region. The pitch is the host buffer's. */
    public CLCommandQueue putReadImage(
            CLImage2d<?> image, int rowPitch, int originX, int originY, int rangeX, int rangeY, boolean blocking) {
        return putReadImage(image, rowPitch, originX, originY, rangeX, rangeY, blocking, null, null);
    }

    public CLCommandQueue putReadImage(
            CLImage2d<?> image,
            int rowPitch,
            int originX,
            int originY,
            int rangeX,
            int rangeY,
            boolean blocking,
            CLEventList condition,
            CLEventList events) {
        return record(
                events,
                HostTransfers.image(
                        core, true, image, rowPitch, 0, originX, originY, 0, rangeX, rangeY, 1, blocking, condition,
                        events));
    }

    /** Reads a whole image into packed pixels in its host buffer. */
    public CLCommandQueue putReadImage(CLImage3d<?> image, boolean blocking) {
        return putReadImage(image, blocking, null, null);
    }

    public CLCommandQueue putReadImage(CLImage3d<?> image, boolean blocking, CLEventList events) {
        return putReadImage(image, blocking, null, events);
    }

    public CLCommandQueue putReadImage(
            CLImage3d<?> image, boolean blocking, CLEventList condition, CLEventList events) {
        return putReadImage(image, 0, 0, 0, 0, 0, image.width, image.height, image.depth, blocking, condition, events);
    }

    /** Reads a region. The pitches are the host buffer's. */
    public CLCommandQueue putReadImage(
            CLImage3d<?> image,
            int rowPitch,
            int slicePitch,
            int originX,
            int originY,
            int originZ,
            int rangeX,
            int rangeY,
            int rangeZ,
            boolean blocking) {
        return putReadImage(
                image, rowPitch, slicePitch, originX, originY, originZ, rangeX, rangeY, rangeZ, blocking, null, null);
    }

    public CLCommandQueue putReadImage(
            CLImage3d<?> image,
            int rowPitch,
            int slicePitch,
            int originX,
            int originY,
            int originZ,
            int rangeX,
            int rangeY,
            int rangeZ,
            boolean blocking,
            CLEventList condition,
            CLEventList events) {
        return record(
                events,
                HostTransfers.image(
                        core,
                        true,
                        image,
                        rowPitch,
                        slicePitch,
                        originX,
                        originY,
                        originZ,
                        rangeX,
                        rangeY,
                        rangeZ,
                        blocking,
                        condition,
                        events));
    }

    /** Copies all of {@code src} to an image of the same format. */
    public CLCommandQueue putCopyImage(CLImage2d<?> src, CLImage2d<?> dest) {
        return putCopyImage(src, dest, null, null);
    }

    public CLCommandQueue putCopyImage(CLImage2d<?> src, CLImage2d<?> dest, CLEventList events) {
        return putCopyImage(src, dest, null, events);
    }

    public CLCommandQueue putCopyImage(CLImage2d<?> src, CLImage2d<?> dest, CLEventList condition, CLEventList events) {
        return putCopyImage(src, dest, 0, 0, 0, 0, src.width, src.height, condition, events);
    }

    /** Copies a region. */
    public CLCommandQueue putCopyImage(
            CLImage2d<?> src, CLImage2d<?> dest, int srcX, int srcY, int destX, int destY, int rangeX, int rangeY) {
        return putCopyImage(src, dest, srcX, srcY, destX, destY, rangeX, rangeY, null, null);
    }

    public CLCommandQueue putCopyImage(
            CLImage2d<?> src,
            CLImage2d<?> dest,
            int srcX,
            int srcY,
            int destX,
            int destY,
            int rangeX,
            int rangeY,
            CLEventList condition,
            CLEventList events) {
        return putCopyImage(src, dest, srcX, srcY, 0, destX, destY, 0, rangeX, rangeY, 1, condition, events);
    }

    /** Copies all of {@code src} to an image of the same format. */
    public CLCommandQueue putCopyImage(CLImage3d<?> src, CLImage3d<?> dest) {
        return putCopyImage(src, dest, null, null);
    }

    public CLCommandQueue putCopyImage(CLImage3d<?> src, CLImage3d<?> dest, CLEventList events) {
        return putCopyImage(src, dest, null, events);
    }

    public CLCommandQueue putCopyImage(CLImage3d<?> src, CLImage3d<?> dest, CLEventList condition, CLEventList events) {
        return putCopyImage(src, dest, 0, 0, 0, 0, 0, 0, src.width, src.height, src.depth, condition, events);
    }

    /** Copies a region. */
    public CLCommandQueue putCopyImage(
            CLImage3d<?> src,
            CLImage3d<?> dest,
            int srcX,
            int srcY,
            int srcZ,
            int destX,
            int destY,
            int destZ,
            int rangeX,
            int rangeY,
            int rangeZ) {
        return putCopyImage(src, dest, srcX, srcY, srcZ, destX, destY, destZ, rangeX, rangeY, rangeZ, null, null);
    }

    /** Copies a region. A 2D image has a Z of 0 and a depth of 1. */
    public CLCommandQueue putCopyImage(
            CLImage<?> src,
            CLImage<?> dest,
            int srcX,
            int srcY,
            int srcZ,
            int destX,
            int destY,
            int destZ,
            int rangeX,
            int rangeY,
            int rangeZ,
            CLEventList condition,
            CLEventList events) {
        return record(
                events,
                ImageTransfers.copy(
                        core,
                        src.core,
                        dest.core,
                        srcX,
                        srcY,
                        srcZ,
                        destX,
                        destY,
                        destZ,
                        rangeX,
                        rangeY,
                        rangeZ,
                        waits(condition),
                        wanted(events)));
    }

    /** Fills an image from packed pixels at the start of a buffer. */
    public CLCommandQueue putCopyBufferToImage(CLBuffer<?> buffer, CLImage2d<?> image) {
        return putCopyBufferToImage(buffer, image, null, null);
    }

    public CLCommandQueue putCopyBufferToImage(CLBuffer<?> buffer, CLImage2d<?> image, CLEventList events) {
        return putCopyBufferToImage(buffer, image, null, events);
    }

    public CLCommandQueue putCopyBufferToImage(
            CLBuffer<?> buffer, CLImage2d<?> image, CLEventList condition, CLEventList events) {
        return putCopyBufferToImage(buffer, image, 0, 0, 0, image.width, image.height, condition, events);
    }

    /** Fills a region from packed pixels at {@code offset} in a buffer. */
    public CLCommandQueue putCopyBufferToImage(
            CLBuffer<?> buffer, CLImage2d<?> image, long offset, int originX, int originY, int rangeX, int rangeY) {
        return putCopyBufferToImage(buffer, image, offset, originX, originY, rangeX, rangeY, null, null);
    }

    public CLCommandQueue putCopyBufferToImage(
            CLBuffer<?> buffer,
            CLImage2d<?> image,
            long offset,
            int originX,
            int originY,
            int rangeX,
            int rangeY,
            CLEventList condition,
            CLEventList events) {
        return copyWithBuffer(false, image, originX, originY, 0, rangeX, rangeY, 1, buffer, offset, condition, events);
    }

    /** Fills an image from packed pixels at the start of a buffer. */
    public CLCommandQueue putCopyBufferToImage(CLBuffer<?> buffer, CLImage3d<?> image) {
        return putCopyBufferToImage(buffer, image, null, null);
    }

    public CLCommandQueue putCopyBufferToImage(CLBuffer<?> buffer, CLImage3d<?> image, CLEventList events) {
        return putCopyBufferToImage(buffer, image, null, events);
    }

    public CLCommandQueue putCopyBufferToImage(
            CLBuffer<?> buffer, CLImage3d<?> image, CLEventList condition, CLEventList events) {
        return putCopyBufferToImage(
                buffer, image, 0, 0, 0, 0, image.width, image.height, image.depth, condition, events);
    }

    /** Fills a region from packed pixels at {@code offset} in a buffer. */
    public CLCommandQueue putCopyBufferToImage(
            CLBuffer<?> buffer,
            CLImage3d<?> image,
            long offset,
            int originX,
            int originY,
            int originZ,
            int rangeX,
            int rangeY,
            int rangeZ) {
        return putCopyBufferToImage(
                buffer, image, offset, originX, originY, originZ, rangeX, rangeY, rangeZ, null, null);
    }

    public CLCommandQueue putCopyBufferToImage(
            CLBuffer<?> buffer,
            CLImage3d<?> image,
            long offset,
            int originX,
            int originY,
            int originZ,
            int rangeX,
            int rangeY,
            int rangeZ,
            CLEventList condition,
            CLEventList events) {
        return copyWithBuffer(
                false, image, originX, originY, originZ, rangeX, rangeY, rangeZ, buffer, offset, condition, events);
    }

    /** Copies an image to packed pixels at the start of a buffer. */
    public CLCommandQueue putCopyImageToBuffer(CLImage2d<?> image, CLBuffer<?> buffer) {
        return putCopyImageToBuffer(image, buffer, null, null);
    }

    public CLCommandQueue putCopyImageToBuffer(CLImage2d<?> image, CLBuffer<?> buffer, CLEventList events) {
        return putCopyImageToBuffer(image, buffer, null, events);
    }

    public CLCommandQueue putCopyImageToBuffer(
            CLImage2d<?> image, CLBuffer<?> buffer, CLEventList condition, CLEventList events) {
        return putCopyImageToBuffer(image, buffer, 0, 0, image.width, image.height, 0, condition, events);
    }

    /** Copies a region to packed pixels at {@code offset} in a buffer. */
    public CLCommandQueue putCopyImageToBuffer(
            CLImage2d<?> image, CLBuffer<?> buffer, int originX, int originY, int rangeX, int rangeY, long offset) {
        return putCopyImageToBuffer(image, buffer, originX, originY, rangeX, rangeY, offset, null, null);
    }

    public CLCommandQueue putCopyImageToBuffer(
            CLImage2d<?> image,
            CLBuffer<?> buffer,
            int originX,
            int originY,
            int rangeX,
            int rangeY,
            long offset,
            CLEventList condition,
            CLEventList events) {
        return copyWithBuffer(true, image, originX, originY, 0, rangeX, rangeY, 1, buffer, offset, condition, events);
    }

    /** Copies an image to packed pixels at the start of a buffer. */
    public CLCommandQueue putCopyImageToBuffer(CLImage3d<?> image, CLBuffer<?> buffer) {
        return putCopyImageToBuffer(image, buffer, null, null);
    }

    public CLCommandQueue putCopyImageToBuffer(CLImage3d<?> image, CLBuffer<?> buffer, CLEventList events) {
        return putCopyImageToBuffer(image, buffer, null, events);
    }

    public CLCommandQueue putCopyImageToBuffer(
            CLImage3d<?> image, CLBuffer<?> buffer, CLEventList condition, CLEventList events) {
        return putCopyImageToBuffer(
                image, buffer, 0, 0, 0, image.width, image.height, image.depth, 0, condition, events);
    }

    /** Copies a region to packed pixels at {@code offset} in a buffer. */
    public CLCommandQueue putCopyImageToBuffer(
            CLImage3d<?> image,
            CLBuffer<?> buffer,
            int originX,
            int originY,
            int originZ,
            int rangeX,
            int rangeY,
            int rangeZ,
            long offset) {
        return putCopyImageToBuffer(
                image, buffer, originX, originY, originZ, rangeX, rangeY, rangeZ, offset, null, null);
    }

    public CLCommandQueue putCopyImageToBuffer(
            CLImage3d<?> image,
            CLBuffer<?> buffer,
            int originX,
            int originY,
            int originZ,
            int rangeX,
            int rangeY,
            int rangeZ,
            long offset,
            CLEventList condition,
            CLEventList events) {
        return copyWithBuffer(
                true, image, originX, originY, originZ, rangeX, rangeY, rangeZ, buffer, offset, condition, events);
    }

    private CLCommandQueue copyWithBuffer(
            boolean toBuffer,
            CLImage<?> image,
            int x,
            int y,
            int z,
            int width,
            int height,
            int depth,
            CLBuffer<?> buffer,
            long offset,
            CLEventList condition,
            CLEventList events) {
        return record(
                events,
                ImageTransfers.copyWithBuffer(
                        core,
                        toBuffer,
                        image.core,
                        x,
                        y,
                        z,
                        width,
                        height,
                        depth,
                        buffer.core,
                        offset,
                        waits(condition),
                        wanted(events)));
    }

    /**
     * Fills an image with the red, green, blue and alpha that remain in {@code color}: ints if kernels read the image
     * as integers, otherwise floats.
     *
     * <p>A FerroCL extension; needs OpenCL 1.2.
     */
    public CLCommandQueue putFillImage(CLImage<?> image, Buffer color) {
        return putFillImage(image, color, null, null);
    }

    /** A FerroCL extension: the same, with events. */
    public CLCommandQueue putFillImage(CLImage<?> image, Buffer color, CLEventList condition, CLEventList events) {
        byte[] channels = Values.remaining(color);
        if (channels.length != 4 * Float.BYTES) {
            throw new IllegalArgumentException(
                    "A colour is four floats or four ints, not " + channels.length + " bytes");
        }
        int depth = image instanceof CLImage3d ? ((CLImage3d<?>) image).depth : 1;
        return record(
                events,
                ImageTransfers.fill(
                        core,
                        image.core,
                        channels,
                        0,
                        0,
                        0,
                        image.width,
                        image.height,
                        depth,
                        waits(condition),
                        wanted(events)));
    }

    /** Maps a whole buffer. The result becomes empty when the buffer is released. */
    public ByteBuffer putMapBuffer(CLBuffer<?> buffer, CLMemory.Map flag, boolean blocking) {
        return putMapBuffer(buffer, flag, blocking, null, null);
    }

    public ByteBuffer putMapBuffer(CLBuffer<?> buffer, CLMemory.Map flag, boolean blocking, CLEventList events) {
        return putMapBuffer(buffer, flag, blocking, null, events);
    }

    public ByteBuffer putMapBuffer(
            CLBuffer<?> buffer, CLMemory.Map flag, boolean blocking, CLEventList condition, CLEventList events) {
        return putMapBuffer(buffer, flag, 0, buffer.getCLSize(), blocking, condition, events);
    }

    /** Maps a window of less than 2 GiB, at any offset. */
    public ByteBuffer putMapBuffer(CLBuffer<?> buffer, CLMemory.Map flag, long offset, long length, boolean blocking) {
        return putMapBuffer(buffer, flag, offset, length, blocking, null, null);
    }

    public ByteBuffer putMapBuffer(
            CLBuffer<?> buffer,
            CLMemory.Map flag,
            long offset,
            long length,
            boolean blocking,
            CLEventList condition,
            CLEventList events) {
        return record(events, Mappings.buffer(core, buffer, flag, offset, length, blocking, condition, events));
    }

    /** Maps a whole image, with pitches that the driver chooses. */
    public ByteBuffer putMapImage(CLImage2d<?> image, CLMemory.Map flag, boolean blocking) {
        return putMapImage(image, flag, blocking, null, null);
    }

    public ByteBuffer putMapImage(CLImage2d<?> image, CLMemory.Map flag, boolean blocking, CLEventList events) {
        return putMapImage(image, flag, blocking, null, events);
    }

    public ByteBuffer putMapImage(
            CLImage2d<?> image, CLMemory.Map flag, boolean blocking, CLEventList condition, CLEventList events) {
        return putMapImage(image, flag, 0, 0, image.width, image.height, blocking, condition, events);
    }

    /** Maps a region, from its first pixel to its last. */
    public ByteBuffer putMapImage(
            CLImage2d<?> image, CLMemory.Map flag, int originX, int originY, int rangeX, int rangeY, boolean blocking) {
        return putMapImage(image, flag, originX, originY, rangeX, rangeY, blocking, null, null);
    }

    public ByteBuffer putMapImage(
            CLImage2d<?> image,
            CLMemory.Map flag,
            int originX,
            int originY,
            int rangeX,
            int rangeY,
            boolean blocking,
            CLEventList condition,
            CLEventList events) {
        return putMapImage(image, flag, originX, originY, rangeX, rangeY, blocking, condition, events, null, null);
    }

    /** Maps a region, and puts the mapping's pitches in the first element of each array that is not null. */
    public ByteBuffer putMapImage(
            CLImage2d<?> image,
            CLMemory.Map flag,
            int originX,
            int originY,
            int rangeX,
            int rangeY,
            boolean blocking,
            CLEventList condition,
            CLEventList events,
            long[] rowPitch,
            long[] slicePitch) {
        return record(
                events,
                Mappings.image(
                        core,
                        image,
                        flag,
                        originX,
                        originY,
                        0,
                        rangeX,
                        rangeY,
                        1,
                        blocking,
                        condition,
                        events,
                        rowPitch,
                        slicePitch));
    }

    /** Maps a whole image, with pitches that the driver chooses. */
    public ByteBuffer putMapImage(CLImage3d<?> image, CLMemory.Map flag, boolean blocking) {
        return putMapImage(image, flag, blocking, null, null);
    }

    public ByteBuffer putMapImage(CLImage3d<?> image, CLMemory.Map flag, boolean blocking, CLEventList events) {
        return putMapImage(image, flag, blocking, null, events);
    }

    public ByteBuffer putMapImage(
            CLImage3d<?> image, CLMemory.Map flag, boolean blocking, CLEventList condition, CLEventList events) {
        return putMapImage(image, flag, 0, 0, 0, image.width, image.height, image.depth, blocking, condition, events);
    }

    /** Maps a region, from its first pixel to its last. */
    public ByteBuffer putMapImage(
            CLImage3d<?> image,
            CLMemory.Map flag,
            int originX,
            int originY,
            int originZ,
            int rangeX,
            int rangeY,
            int rangeZ,
            boolean blocking) {
        return putMapImage(image, flag, originX, originY, originZ, rangeX, rangeY, rangeZ, blocking, null, null);
    }

    public ByteBuffer putMapImage(
            CLImage3d<?> image,
            CLMemory.Map flag,
            int originX,
            int originY,
            int originZ,
            int rangeX,
            int rangeY,
            int rangeZ,
            boolean blocking,
            CLEventList condition,
            CLEventList events) {
        return putMapImage(
                image, flag, originX, originY, originZ, rangeX, rangeY, rangeZ, blocking, condition, events, null,
                null);
    }

    /** Maps a region, and puts the mapping's pitches in the first element of each array that is not null.
     *
     * <p>A FerroCL extension.
     */
    public ByteBuffer putMapImage(
            CLImage3d<?> image,
            CLMemory.Map flag,
            int originX,
            int originY,
            int originZ,
            int rangeX,
            int rangeY,
            int rangeZ,
            boolean blocking,
            CLEventList condition,
            CLEventList events,
            long[] rowPitch,
            long[] slicePitch) {
        return record(
                events,
                Mappings.image(
                        core,
                        image,
                        flag,
                        originX,
                        originY,
                        originZ,
                        rangeX,
                        rangeY,
                        rangeZ,
                        blocking,
                        condition,
                        events,
                        rowPitch,
                        slicePitch));
    }

    /** Ends a mapping, given its buffer or a view of all of it, at any position. */
    public CLCommandQueue putUnmapMemory(CLMemory<?> memory, Buffer mapped) {
        return putUnmapMemory(memory, mapped, null, null);
    }

    public CLCommandQueue putUnmapMemory(CLMemory<?> memory, Buffer mapped, CLEventList events) {
        return putUnmapMemory(memory, mapped, null, events);
    }

    public CLCommandQueue putUnmapMemory(CLMemory<?> memory, Buffer mapped, CLEventList condition, CLEventList events) {
        return record(events, Mappings.unmap(core, memory, mapped, condition, events));
    }

    /** Adds an event that completes when all earlier commands have. */
    public CLCommandQueue putMarker(CLEventList events) {
        wanted(Objects.requireNonNull(events, "a marker needs a list for its event"));
        return record(events, core.marker(null));
    }

    /** As {@link #putWaitForEvents}, for one event. */
    public CLCommandQueue putWaitForEvent(CLEventList list, int index, boolean blocking) {
        return putWaitForEvents(new CLEventList(list.getEvent(index)), blocking);
    }

    /** Holds back later commands until the events are complete; if {@code blocking}, by waiting for them here. */
    public CLCommandQueue putWaitForEvents(CLEventList list, boolean blocking) {
        core.requireLive();
        Event[] awaited = waits(Objects.requireNonNull(list, "the event list is null"));
        if (blocking) {
            Event.waitFor(awaited);
        } else if (awaited.length > 0) {
            core.barrier(awaited, false);
        }
        return this;
    }

    /** Holds back later commands until all earlier ones are complete. */
    public CLCommandQueue putBarrier() {
        core.barrier(null, false);
        return this;
    }

    /** Runs one work-item. */
    public CLCommandQueue putTask(CLKernel kernel) {
        return putTask(kernel, null, null);
    }

    public CLCommandQueue putTask(CLKernel kernel, CLEventList events) {
        return putTask(kernel, null, events);
    }

    public CLCommandQueue putTask(CLKernel kernel, CLEventList condition, CLEventList events) {
        return record(events, Launches.task(core, kernel.core, waits(condition), wanted(events)));
    }

    /** Runs a kernel in one dimension. With a local size of 0, the driver chooses. */
    public CLCommandQueue put1DRangeKernel(CLKernel kernel, long offset, long globalSize, long localSize) {
        return put1DRangeKernel(kernel, offset, globalSize, localSize, null, null);
    }

    public CLCommandQueue put1DRangeKernel(
            CLKernel kernel, long offset, long globalSize, long localSize, CLEventList events) {
        return put1DRangeKernel(kernel, offset, globalSize, localSize, null, events);
    }

    public CLCommandQueue put1DRangeKernel(
            CLKernel kernel, long offset, long globalSize, long localSize, CLEventList condition, CLEventList events) {
        return record(
                events,
                Launches.range(
                        core,
                        kernel.core,
                        1,
                        offset,
                        0,
                        0,
                        globalSize,
                        1,
                        1,
                        localSize,
                        1,
                        1,
                        waits(condition),
                        wanted(events)));
    }

    /** Runs a kernel in two dimensions. With local sizes of 0, the driver chooses. */
    public CLCommandQueue put2DRangeKernel(
            CLKernel kernel, long offsetX, long offsetY, long globalX, long globalY, long localX, long localY) {
        return put2DRangeKernel(kernel, offsetX, offsetY, globalX, globalY, localX, localY, null, null);
    }

    public CLCommandQueue put2DRangeKernel(
            CLKernel kernel,
            long offsetX,
            long offsetY,
            long globalX,
            long globalY,
            long localX,
            long localY,
            CLEventList events) {
        return put2DRangeKernel(kernel, offsetX, offsetY, globalX, globalY, localX, localY, null, events);
    }

    public CLCommandQueue put2DRangeKernel(
            CLKernel kernel,
            long offsetX,
            long offsetY,
            long globalX,
            long globalY,
            long localX,
            long localY,
            CLEventList condition,
            CLEventList events) {
        return record(
                events,
                Launches.range(
                        core,
                        kernel.core,
                        2,
                        offsetX,
                        offsetY,
                        0,
                        globalX,
                        globalY,
                        1,
                        localX,
                        localY,
                        1,
                        waits(condition),
                        wanted(events)));
    }

    /** Runs a kernel in three dimensions. With local sizes of 0, the driver chooses. */
    public CLCommandQueue put3DRangeKernel(
            CLKernel kernel,
            long offsetX,
            long offsetY,
            long offsetZ,
            long globalX,
            long globalY,
            long globalZ,
            long localX,
            long localY,
            long localZ) {
        return put3DRangeKernel(
                kernel, offsetX, offsetY, offsetZ, globalX, globalY, globalZ, localX, localY, localZ, null, null);
    }

    public CLCommandQueue put3DRangeKernel(
            CLKernel kernel,
            long offsetX,
            long offsetY,
            long offsetZ,
            long globalX,
            long globalY,
            long globalZ,
            long localX,
            long localY,
            long localZ,
            CLEventList events) {
        return put3DRangeKernel(
                kernel, offsetX, offsetY, offsetZ, globalX, globalY, globalZ, localX, localY, localZ, null, events);
    }

    public CLCommandQueue put3DRangeKernel(
            CLKernel kernel,
            long offsetX,
            long offsetY,
            long offsetZ,
            long globalX,
            long globalY,
            long globalZ,
            long localX,
            long localY,
            long localZ,
            CLEventList condition,
            CLEventList events) {
        return record(
                events,
                Launches.range(
                        core,
                        kernel.core,
                        3,
                        offsetX,
                        offsetY,
                        offsetZ,
                        globalX,
                        globalY,
                        globalZ,
                        localX,
                        localY,
                        localZ,
                        waits(condition),
                        wanted(events)));
    }

    /**
     * Runs a kernel in one to three dimensions. Each buffer is read from its position; the offset and the local size
     * may be null.
     */
    public CLCommandQueue putNDRangeKernel(
            CLKernel kernel, int dimensions, PointerBuffer offset, PointerBuffer globalSize, PointerBuffer localSize) {
        return putNDRangeKernel(kernel, dimensions, offset, globalSize, localSize, null, null);
    }

    public CLCommandQueue putNDRangeKernel(
            CLKernel kernel,
            int dimensions,
            PointerBuffer offset,
            PointerBuffer globalSize,
            PointerBuffer localSize,
            CLEventList events) {
        return putNDRangeKernel(kernel, dimensions, offset, globalSize, localSize, null, events);
    }

    public CLCommandQueue putNDRangeKernel(
            CLKernel kernel,
            int dimensions,
            PointerBuffer offset,
            PointerBuffer globalSize,
            PointerBuffer localSize,
            CLEventList condition,
            CLEventList events) {
        return record(
                events,
                Launches.range(
                        core,
                        kernel.core,
                        dimensions,
                        along(0, dimensions, offset),
                        along(1, dimensions, offset),
                        along(2, dimensions, offset),
                        along(0, dimensions, globalSize),
                        along(1, dimensions, globalSize),
                        along(2, dimensions, globalSize),
                        along(0, dimensions, localSize),
                        along(1, dimensions, localSize),
                        along(2, dimensions, localSize),
                        waits(condition),
                        wanted(events)));
    }

    /** Takes an object from OpenGL, for later commands to use. */
    public CLCommandQueue putAcquireGLObject(CLGLObject object) {
        return putAcquireGLObject(object, null, null);
    }

    public CLCommandQueue putAcquireGLObject(CLGLObject object, CLEventList events) {
        return putAcquireGLObject(object, null, events);
    }

    public CLCommandQueue putAcquireGLObject(CLGLObject object, CLEventList condition, CLEventList events) {
        return record(events, GlSharing.handOver(core, true, condition, events, object));
    }

    /** Takes two objects from OpenGL, for later commands to use. */
    public CLCommandQueue putAcquireGLObjects(
            CLGLObject first, CLGLObject second, CLEventList condition, CLEventList events) {
        return record(events, GlSharing.handOver(core, true, condition, events, first, second));
    }

    /** Takes three objects from OpenGL, for later commands to use. */
    public CLCommandQueue putAcquireGLObjects(
            CLGLObject first, CLGLObject second, CLGLObject third, CLEventList condition, CLEventList events) {
        return record(events, GlSharing.handOver(core, true, condition, events, first, second, third));
    }

    /** Takes the objects with these handles from OpenGL, for later commands to use. */
    public CLCommandQueue putAcquireGLObjects(PointerBuffer handles, CLEventList condition, CLEventList events) {
        return record(
                events, core.shareWithGl(true, PointerBuffers.remaining(handles), waits(condition), wanted(events)));
    }

    /** Gives an object back to OpenGL. */
    public CLCommandQueue putReleaseGLObject(CLGLObject object) {
        return putReleaseGLObject(object, null, null);
    }

    public CLCommandQueue putReleaseGLObject(CLGLObject object, CLEventList events) {
        return putReleaseGLObject(object, null, events);
    }

    public CLCommandQueue putReleaseGLObject(CLGLObject object, CLEventList condition, CLEventList events) {
        return record(events, GlSharing.handOver(core, false, condition, events, object));
    }

    /** Gives two objects back to OpenGL. */
    public CLCommandQueue putReleaseGLObjects(
            CLGLObject first, CLGLObject second, CLEventList condition, CLEventList events) {
        return record(events, GlSharing.handOver(core, false, condition, events, first, second));
    }

    /** Gives three objects back to OpenGL. */
    public CLCommandQueue putReleaseGLObjects(
            CLGLObject first, CLGLObject second, CLGLObject third, CLEventList condition, CLEventList events) {
        return record(events, GlSharing.handOver(core, false, condition, events, first, second, third));
    }

    /** Gives the objects with these handles back to OpenGL. */
    public CLCommandQueue putReleaseGLObjects(PointerBuffer handles, CLEventList condition, CLEventList events) {
        return record(
                events, core.shareWithGl(false, PointerBuffers.remaining(handles), waits(condition), wanted(events)));
    }

    private CLCommandQueue record(CLEventList events, Event event) {
        if (events != null) {
            events.add(context, event);
        }
        return this;
    }

    private ByteBuffer record(CLEventList events, Mapping mapping) {
        record(events, mapping.event);
        return mapping.buffer();
    }

    /** Blocks until all commands have ended. */
    public CLCommandQueue finish() {
        core.finish();
        return this;
    }

    /** Sends all commands to the device, without waiting for them. */
    public CLCommandQueue flush() {
        core.flush();
        return this;
    }

    public boolean isProfilingEnabled() {
        return (properties & CL.CL_QUEUE_PROFILING_ENABLE) != 0;
    }

    public boolean isOutOfOrderModeEnabled() {
        return (properties & CL.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
    }

    @Override
    final void unlist() {
        context.unlist(this);
    }

    public CLDevice getDevice() {
        return device;
    }

    public EnumSet<Mode> getProperties() {
        return Mode.valuesOf(properties);
    }

    @Override
    public String toString() {
        return getClass().getSimpleName() + " " + getProperties() + " on " + device;
    }

    /** How a queue may differ from the plain, in-order one. */
    public enum Mode {
        /** Only events and barriers order the commands. */
        OUT_OF_ORDER_MODE(CL.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
        /** Events tell when their commands ran. */
        PROFILING_MODE(CL.CL_QUEUE_PROFILING_ENABLE);

        /** The OpenCL value. */
        public final int QUEUE_MODE;

        Mode(int value) {
            QUEUE_MODE = value;
        }

        /** The constant for an OpenCL value, or null. */
        public static Mode valueOf(int value) {
            return Constants.find(values(), constant -> constant.QUEUE_MODE == value);
        }

        /** The constants whose bits are set. */
        public static EnumSet<Mode> valuesOf(long bits) {
            return Constants.all(Mode.class, constant -> (constant.QUEUE_MODE & bits) != 0);
        }
    }
}
