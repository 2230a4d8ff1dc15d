package org.ferrocl;

/** As {@link Transfers}, for images. Origins and regions are in pixels, and a 2D image has z 0 and depth 1. */
public final class ImageTransfers {
    private ImageTransfers() {}

    public static Event transfer(
            Queue queue,
            boolean read,
            Memory image,
            boolean blocking,
            long x,
            long y,
            long z,
            long width,
            long height,
            long depth,
            long rowPitch,
            long slicePitch,
            Host given,
            long hostOffset,
            Event[] waits,
            boolean wantEvent) {
        String function = read ? "clEnqueueReadImage" : "clEnqueueWriteImage";
        Entered after = queue.begin(image, null, waits);
        try {
            Box.check(image, function, x, y, z, width, height, depth, rowPitch, slicePitch);
            Host host = given.usable(hostOffset, Host.REST, read, queue, function);
            long address = host.address + hostOffset;
            long length = host.length() - hostOffset;
            if (!read) {
                image.checkWritable(function);
                return queue.event(
                        Cl.clEnqueueWriteImage(
                                queue.id,
                                image.id,
                                blocking,
                                x,
                                y,
                                z,
                                width,
                                height,
                                depth,
                                rowPitch,
                                slicePitch,
                                host.owner,
                                host.identity,
                                address,
                                length,
                                after.ids,
                                queue.asksForEvent(wantEvent)),
                        wantEvent);
            }
            long event = Cl.clEnqueueReadImage(
                    queue.id,
                    image.id,
                    blocking,
                    x,
                    y,
                    z,
                    width,
                    height,
                    depth,
                    rowPitch,
                    slicePitch,
                    host.owner,
                    host.identity,
                    address,
                    length,
                    after.ids,
                    queue.asksForEvent(wantEvent));
            host.written();
            return queue.event(event, wantEvent);
        } catch (DriverException e) {
            throw queue.commandFailure(e, Box.describe(image, x, y, z, width, height, depth, rowPitch, slicePitch));
        } finally {
            queue.end(image, null, after);
        }
    }

    public static Event copy(
            Queue queue,
            Memory from,
            Memory to,
            long x,
            long y,
            long z,
            long toX,
            long toY,
            long toZ,
            long width,
            long height,
            long depth,
            Event[] waits,
            boolean wantEvent) {
        Entered after = queue.begin(from, to, waits);
        try {
            Box.check(from, "clEnqueueCopyImage", x, y, z, width, height, depth, 0, 0);
            Box.check(to, "clEnqueueCopyImage", toX, toY, toZ, width, height, depth, 0, 0);
            to.checkWritable("clEnqueueCopyImage");
            return queue.event(
                    Cl.clEnqueueCopyImage(
                            queue.id,
                            from.id,
                            to.id,
                            x,
                            y,
                            z,
                            toX,
                            toY,
                            toZ,
                            width,
                            height,
                            depth,
                            after.ids,
                            queue.asksForEvent(wantEvent)),
                    wantEvent);
        } catch (DriverException e) {
            throw queue.commandFailure(
                    e,
                    Box.describe(from, x, y, z, width, height, depth, 0, 0) + " to "
                            + Box.describe(to, toX, toY, toZ, width, height, depth, 0, 0));
        } finally {
            queue.end(from, to, after);
        }
    }

    /** Copies between a region of the image and packed pixels at {@code offset} in the buffer. */
    public static Event copyWithBuffer(
            Queue queue,
            boolean toBuffer,
            Memory image,
            long x,
            long y,
            long z,
            long width,
            long height,
            long depth,
            Memory buffer,
            long offset,
            Event[] waits,
            boolean wantEvent) {
        String function = toBuffer ? "clEnqueueCopyImageToBuffer" : "clEnqueueCopyBufferToImage";
        Entered after = queue.begin(image, buffer, waits);
        try {
            Box.check(image, function, x, y, z, width, height, depth, 0, 0);
            (toBuffer ? buffer : image).checkWritable(function);
            // Not every driver checks the buffer's side.
            buffer.checkRange(
                    function,
                    offset,
                    width * height * depth * Cl.clGetImageInfoNumber(image.id, Query.IMAGE_ELEMENT_SIZE));
            return queue.event(
                    toBuffer
                            ? Cl.clEnqueueCopyImageToBuffer(
                                    queue.id,
                                    image.id,
                                    buffer.standIn(),
                                    x,
                                    y,
                                    z,
                                    width,
                                    height,
                                    depth,
                                    offset + buffer.standInOffset(),
                                    after.ids,
                                    queue.asksForEvent(wantEvent))
                            : Cl.clEnqueueCopyBufferToImage(
                                    queue.id,
                                    buffer.standIn(),
                                    image.id,
                                    offset + buffer.standInOffset(),
                                    x,
                                    y,
                                    z,
                                    width,
                                    height,
                                    depth,
                                    after.ids,
                                    queue.asksForEvent(wantEvent)),
                    wantEvent);
        } catch (DriverException e) {
            throw queue.commandFailure(
                    e,
                    Box.describe(image, x, y, z, width, height, depth, 0, 0) + " and offset " + offset + " of "
                            + buffer);
        } finally {
            queue.end(image, buffer, after);
        }
    }

    /** {@code color} is four floats or four ints, in native order. */
    public static Event fill(
            Queue queue,
            Memory image,
            byte[] color,
            long x,
            long y,
            long z,
            long width,
            long height,
            long depth,
            Event[] waits,
            boolean wantEvent) {
        Entered after = queue.begin(image, null, waits);
        try {
            Box.check(image, "clEnqueueFillImage", x, y, z, width, height, depth, 0, 0);
            image.checkWritable("clEnqueueFillImage");
            return queue.event(
                    Cl.clEnqueueFillImage(
                            queue.id,
                            image.id,
                            color,
                            x,
                            y,
                            z,
                            width,
                            height,
                            depth,
                            after.ids,
                            queue.asksForEvent(wantEvent)),
                    wantEvent);
        } catch (DriverException e) {
            throw queue.commandFailure(e, Box.describe(image, x, y, z, width, height, depth, 0, 0));
        } finally {
            queue.end(image, null, after);
        }
    }

    /** Maps a region that fits a {@code ByteBuffer}, until {@link Transfers#unmap}. */
    public static Mapping map(
            Queue queue,
            Memory image,
            boolean blocking,
            long flags,
            long x,
            long y,
            long z,
            long width,
            long height,
            long depth,
            Event[] waits,
            boolean wantEvent) {
        long[] origin = {x, y, z};
        long[] region = {width, height, depth};
        Entered after = queue.begin(image, null, waits);
        try {
            Box.check(image, "clEnqueueMapImage", x, y, z, width, height, depth, 0, 0);
            // PoCL aborts here, though it takes an empty region in other commands.
            if (width == 0 || height == 0 || depth == 0) {
                throw new DriverException(Status.INVALID_VALUE, "clEnqueueMapImage", "the region is empty");
            }
            image.checkMappable("clEnqueueMapImage", flags);
            Mapping mapping = new Mapping(
                    queue,
                    image,
                    Native.mapImage(
                            queue.id,
                            image.id,
                            blocking,
                            flags,
                            origin,
                            region,
                            after.ids,
                            queue.asksForEvent(wantEvent)),
                    wantEvent);
            // Only the pitches of the mapping can tell.
            if (mapping.length > Integer.MAX_VALUE) {
                Transfers.unmap(queue, image, mapping.address, new Event[] {mapping.event}, false);
                Mapping.checkFitsBuffer(image, mapping.length);
            }
            return mapping;
        } catch (DriverException e) {
            throw queue.commandFailure(e, Box.describe(image, x, y, z, width, height, depth, 0, 0));
        } finally {
            queue.end(image, null, after);
        }
    }
}
