package com.jogamp.opencl;

import static com.jogamp.opencl.CLEventList.waits;
import static com.jogamp.opencl.CLEventList.wanted;

import java.nio.Buffer;
import org.ferrocl.Event;
import org.ferrocl.ImageTransfers;
import org.ferrocl.Mapping;
import org.ferrocl.NativeMemory;
import org.ferrocl.Queue;
import org.ferrocl.Transfers;

/** The mappings of {@link CLCommandQueue}, each of which must fit a {@code ByteBuffer}. */
final class Mappings {
    private Mappings() {}

    static Mapping buffer(
            Queue queue,
            CLBuffer<?> buffer,
            CLMemory.Map flag,
            long offset,
            long length,
            boolean blocking,
            CLEventList condition,
            CLEventList events) {
        Mapping.checkFitsBuffer(buffer.core, length);
        return Transfers.map(
                queue, buffer.core, blocking, flag.FLAGS, offset, length, waits(condition), wanted(events));
    }

    /** Puts the mapping's pitches in the first element of each array that is not null. */
    static Mapping image(
            Queue queue,
            CLImage<?> image,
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
        if ((rowPitch != null && rowPitch.length == 0) || (slicePitch != null && slicePitch.length == 0)) {
            throw new IllegalArgumentException("An array for a pitch needs room for one value");
        }
        Mapping.checkFitsBuffer(image.core, (long) rangeX * rangeY * rangeZ * image.getElementSize());
        Mapping mapping = ImageTransfers.map(
                queue,
                image.core,
                blocking,
                flag.FLAGS,
                originX,
                originY,
                originZ,
                rangeX,
                rangeY,
                rangeZ,
                waits(condition),
                wanted(events));
        if (rowPitch != null) {
            rowPitch[0] = mapping.rowPitch;
        }
        if (slicePitch != null) {
            slicePitch[0] = mapping.slicePitch;
        }
        return mapping;
    }

    static Event unmap(Queue queue, CLMemory<?> memory, Buffer mapped, CLEventList condition, CLEventList events) {
        if (!mapped.isDirect()) {
            throw new IllegalArgumentException("A heap buffer is not a mapping");
        }
        return Transfers.unmap(queue, memory.core, NativeMemory.address(mapped), waits(condition), wanted(events));
    }
}
