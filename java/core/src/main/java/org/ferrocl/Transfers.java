package org.ferrocl;

import java.lang.reflect.Array;

/**
 * The commands on ranges and rectangles of buffers. {@code read} says that data goes to the host. Host memory is checked
 * first, and held until the command has ended.
 */
public final class Transfers {
    private Transfers() {}

    public static Event transfer(
            Queue queue,
            boolean read,
            Memory buffer,
            boolean blocking,
            long offset,
            long size,
            Host given,
            long hostOffset,
            Event[] waits,
            boolean wantEvent) {
        String function = function(read);
        Entered after = queue.begin(buffer, null, waits);
        try {
            buffer.checkRange(function, offset, size);
            Host host = given.usable(hostOffset, size, read, queue, function);
            long address = host.address + hostOffset;
            long length = host.length() - hostOffset;
            long event = enqueue(
                    queue,
                    read,
                    buffer,
                    blocking,
                    offset,
                    size,
                    host.owner,
                    host.identity,
                    address,
                    length,
                    after,
                    wantEvent);
            if (read) {
                host.written();
            }
            return queue.event(event, wantEvent);
        } catch (DriverException e) {
            throw queue.commandFailure(e, buffer.range(offset, size));
        } finally {
            queue.end(buffer, null, after);
        }
    }

    /** A blocking transfer with an array of any primitive type but {@code boolean}. It needs no {@link Host}. */
    public static void transferArray(Queue queue, boolean read, Memory buffer, long offset, long size, Object array) {
        long length = (long) Elements.sizeIn(array) * Array.getLength(array);
        Entered after = queue.begin(buffer, null, null);
        try {
            buffer.checkRange(function(read), offset, size);
            queue.event(
                    enqueue(queue, read, buffer, true, offset, size, array, Host.ARRAY, 0, length, after, false),
                    false);
        } catch (DriverException e) {
            throw queue.commandFailure(e, buffer.range(offset, size));
        } finally {
            queue.end(buffer, null, after);
        }
    }

    private static String function(boolean read) {
        return read ? "clEnqueueReadBuffer" : "clEnqueueWriteBuffer";
    }

    private static long enqueue(
            Queue queue,
            boolean read,
            Memory buffer,
            boolean blocking,
            long offset,
            long size,
            Object owner,
            long identity,
            long address,
            long length,
            Entered after,
            boolean wantEvent)
            throws DriverException {
        boolean ask = queue.asksForEvent(wantEvent);
        if (read) {
            return Cl.clEnqueueReadBuffer(
                    queue.id, buffer.id, blocking, offset, size, owner, identity, address, length, after.ids, ask);
        }
        buffer.checkWritable(function(false), address - offset);
        return Cl.clEnqueueWriteBuffer(
                queue.id, buffer.id, blocking, offset, size, owner, identity, address, length, after.ids, ask);
    }

    /** A rectangle, in the order of {@code clEnqueueReadBufferRect}. */
    public static Event transferRect(
            Queue queue,
            boolean read,
            Memory buffer,
            boolean blocking,
            long x,
            long y,
            long z,
            long hostX,
            long hostY,
            long hostZ,
            long width,
            long height,
            long depth,
            long rowPitch,
            long slicePitch,
            long hostRowPitch,
            long hostSlicePitch,
            Host given,
            long hostOffset,
            Event[] waits,
            boolean wantEvent) {
        String function = read ? "clEnqueueReadBufferRect" : "clEnqueueWriteBufferRect";
        Entered after = queue.begin(buffer, null, waits);
        try {
            Box.check(buffer, function, x, y, z, width, height, depth, rowPitch, slicePitch);
            Host host = given.usable(hostOffset, Host.REST, read, queue, function);
            long address = host.address + hostOffset;
            long length = host.length() - hostOffset;
            if (!read) {
                buffer.checkWritable(function);
                return queue.event(
                        Cl.clEnqueueWriteBufferRect(
                                queue.id,
                                buffer.id,
                                blocking,
                                x,
                                y,
                                z,
                                hostX,
                                hostY,
                                hostZ,
                                width,
                                height,
                                depth,
                                rowPitch,
                                slicePitch,
                                hostRowPitch,
                                hostSlicePitch,
                                host.owner,
                                host.identity,
                                address,
                                length,
                                after.ids,
                                queue.asksForEvent(wantEvent)),
                        wantEvent);
            }
            long event = Cl.clEnqueueReadBufferRect(
                    queue.id,
                    buffer.id,
                    blocking,
                    x,
                    y,
                    z,
                    hostX,
                    hostY,
                    hostZ,
                    width,
                    height,
                    depth,
                    rowPitch,
                    slicePitch,
                    hostRowPitch,
                    hostSlicePitch,
                    host.owner,
                    host.identity,
                    address,
                    length,
                    after.ids,
                    queue.asksForEvent(wantEvent));
            host.written();
            return queue.event(event, wantEvent);
        } catch (DriverException e) {
            throw queue.commandFailure(e, Box.describe(buffer, x, y, z, width, height, depth, rowPitch, slicePitch));
        } finally {
            queue.end(buffer, null, after);
        }
    }

    public static Event copy(
            Queue queue,
            Memory from,
            Memory to,
            long fromOffset,
            long toOffset,
            long size,
            Event[] waits,
            boolean wantEvent) {
        Entered after = queue.begin(from, to, waits);
        try {
            from.checkRange("clEnqueueCopyBuffer", fromOffset, size);
            to.checkRange("clEnqueueCopyBuffer", toOffset, size);
            // NVIDIA's driver may report this to another thread that uses the queue.
            if (from.id == to.id && Math.abs(fromOffset - toOffset) < size) {
                String overlap = from.range(fromOffset, size) + " overlap their target at offset " + toOffset;
                throw from.refusal(Status.MEM_COPY_OVERLAP, "clEnqueueCopyBuffer", overlap);
            }
            to.checkWritable("clEnqueueCopyBuffer");
            return queue.event(
                    Cl.clEnqueueCopyBuffer(
                            queue.id,
                            from.id,
                            to.id,
                            fromOffset,
                            toOffset,
                            size,
                            after.ids,
                            queue.asksForEvent(wantEvent)),
                    wantEvent);
        } catch (DriverException e) {
            throw queue.commandFailure(e, from.range(fromOffset, size) + " to offset " + toOffset + " of " + to);
        } finally {
            queue.end(from, to, after);
        }
    }

    /** A rectangle, in the order of {@code clEnqueueCopyBufferRect}. */
    public static Event copyRect(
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
            long rowPitch,
            long slicePitch,
            long toRowPitch,
            long toSlicePitch,
            Event[] waits,
            boolean wantEvent) {
        Entered after = queue.begin(from, to, waits);
        try {
            Box.check(from, "clEnqueueCopyBufferRect", x, y, z, width, height, depth, rowPitch, slicePitch);
            Box.check(to, "clEnqueueCopyBufferRect", toX, toY, toZ, width, height, depth, toRowPitch, toSlicePitch);
            to.checkWritable("clEnqueueCopyBufferRect");
            return queue.event(
                    Cl.clEnqueueCopyBufferRect(
                            queue.id,
                            from.standIn(),
                            to.standIn(),
                            x + from.standInOffset(),
                            y,
                            z,
                            toX + to.standInOffset(),
                            toY,
                            toZ,
                            width,
                            height,
                            depth,
                            rowPitch,
                            slicePitch,
                            toRowPitch,
                            toSlicePitch,
                            after.ids,
                            queue.asksForEvent(wantEvent)),
                    wantEvent);
        } catch (DriverException e) {
            throw queue.commandFailure(
                    e,
                    Box.describe(from, x, y, z, width, height, depth, rowPitch, slicePitch) + " to "
                            + Box.describe(to, toX, toY, toZ, width, height, depth, toRowPitch, toSlicePitch));
        } finally {
            queue.end(from, to, after);
        }
    }

    public static Event fill(
            Queue queue, Memory buffer, byte[] pattern, long offset, long size, Event[] waits, boolean wantEvent) {
        Entered after = queue.begin(buffer, null, waits);
        try {
            buffer.checkRange("clEnqueueFillBuffer", offset, size);
            buffer.checkWritable("clEnqueueFillBuffer");
            if (pattern.length == 0) {
                throw new DriverException(Status.INVALID_VALUE, "clEnqueueFillBuffer", null);
            }
            return queue.event(
                    Cl.clEnqueueFillBuffer(
                            queue.id,
                            buffer.id,
                            pattern,
                            pattern.length,
                            offset,
                            size,
                            after.ids,
                            queue.asksForEvent(wantEvent)),
                    wantEvent);
        } catch (DriverException e) {
            throw queue.commandFailure(
                    e,
                    buffer.range(offset, size) + " with a pattern of " + pattern.length
                            + " bytes, which must be a power of two up to 128 that divides the offset and the size");
        } finally {
            queue.end(buffer, null, after);
        }
    }

    public static Mapping map(
            Queue queue,
            Memory buffer,
            boolean blocking,
            long flags,
            long offset,
            long size,
            Event[] waits,
            boolean wantEvent) {
        Entered after = queue.begin(buffer, null, waits);
        try {
            buffer.checkRange("clEnqueueMapBuffer", offset, size);
            buffer.checkMappable("clEnqueueMapBuffer", flags);
            return new Mapping(
                    queue,
                    buffer,
                    Native.mapBuffer(
                            queue.id,
                            buffer.id,
                            blocking,
                            flags,
                            offset,
                            size,
                            after.ids,
                            queue.asksForEvent(wantEvent)),
                    wantEvent);
        } catch (DriverException e) {
            throw queue.commandFailure(e, buffer.range(offset, size));
        } finally {
            queue.end(buffer, null, after);
        }
    }

    /** Ends a buffer's or an image's mapping, given its address. */
    public static Event unmap(Queue queue, Memory memory, long address, Event[] waits, boolean wantEvent) {
        Entered after = queue.begin(memory, null, waits);
        try {
            long event =
                    Cl.clEnqueueUnmapMemObject(queue.id, memory.id, address, after.ids, queue.asksForEvent(wantEvent));
            ((MemoryHandle) memory.handle).unmapped(address);
            return queue.event(event, wantEvent);
        } catch (DriverException e) {
            String rule = e.status == Status.INVALID_VALUE ? "; it must start a mapping that is still open" : "";
            throw queue.commandFailure(e, "address 0x" + Long.toHexString(address) + " of " + memory + rule);
        } finally {
            queue.end(memory, null, after);
        }
    }
}
