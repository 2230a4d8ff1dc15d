package com.jogamp.opencl;

import static com.jogamp.opencl.CLEventList.waits;
import static com.jogamp.opencl.CLEventList.wanted;

import com.jogamp.opencl.CLException.CLInvalidValueException;
import java.nio.Buffer;
import org.ferrocl.Elements;
import org.ferrocl.Event;
import org.ferrocl.Host;
import org.ferrocl.ImageTransfers;
import org.ferrocl.Queue;
import org.ferrocl.Transfers;

/** The reads and writes of {@link CLCommandQueue}: which part of an NIO buffer each one moves. */
final class HostTransfers {
    private HostTransfers() {}

    static Event whole(
            Queue queue,
            boolean read,
            CLBuffer<?> buffer,
            boolean blocking,
            CLEventList condition,
            CLEventList events) {
        HostBuffer<?> host = buffer.host;
        long size = host.bytes();
        return Transfers.transfer(
                queue,
                read,
                buffer.core,
                blocking,
                0,
                size,
                host.memory(),
                host.startOf(size),
                waits(condition),
                wanted(events));
    }

    /** Unlike the others, it takes any NIO buffer, and only what remains in it. */
    static Event range(
            Queue queue,
            boolean read,
            CLBuffer<?> buffer,
            long offset,
            long length,
            Buffer host,
            boolean blocking,
            CLEventList condition,
            CLEventList events) {
        long elementSize = Elements.size(host);
        if (length > host.remaining() * elementSize) {
            throw new CLInvalidValueException(length + " bytes are more than the " + host.remaining() * elementSize
                    + " between the host buffer's position " + host.position() + " and its limit " + host.limit());
        }
        long start = host.position() * elementSize;
        return Transfers.transfer(
                queue,
                read,
                buffer.core,
                blocking,
                offset,
                length,
                Host.of(host),
                start,
                waits(condition),
                wanted(events));
    }

    static Event rectangle(
            Queue queue,
            boolean read,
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
        HostBuffer<?> host = buffer.host;
        try {
            return Transfers.transferRect(
                    queue,
                    read,
                    buffer.core,
                    blocking,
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
                    host.memory(),
                    host.start(),
                    waits(condition),
                    wanted(events));
        } catch (CLInvalidValueException e) {
            throw host.withPosition(e);
        }
    }

    static Event image(
            Queue queue,
            boolean read,
            CLImage<?> image,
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
        HostBuffer<?> host = image.host;
        try {
            return ImageTransfers.transfer(
                    queue,
                    read,
                    image.core,
                    blocking,
                    originX,
                    originY,
                    originZ,
                    rangeX,
                    rangeY,
                    rangeZ,
                    rowPitch,
                    slicePitch,
                    host.memory(),
                    host.start(),
                    waits(condition),
                    wanted(events));
        } catch (CLInvalidValueException e) {
            throw host.withPosition(e);
        }
    }
}
