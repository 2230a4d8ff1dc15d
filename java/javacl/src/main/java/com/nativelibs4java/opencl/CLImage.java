package com.nativelibs4java.opencl;

import com.nativelibs4java.util.Pair;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.bridj.Pointer;
import org.bridj.SizeT;
import org.ferrocl.Host;
import org.ferrocl.ImageTransfers;
import org.ferrocl.Mapping;
import org.ferrocl.Memory;
import org.ferrocl.NativeMemory;
import org.ferrocl.Values;

/**
 * An image. Origins and regions count pixels. Pitches count bytes of host memory, where 0 means packed. An NIO buffer
 * counts from its start to its capacity, whatever its position and limit; a read into one on the heap always blocks.
 */
public abstract class CLImage extends CLMem {
    private static final int AXES = 3;
    private static final int CHANNELS = 4;

    /** Asked for on first use. It is immutable, so threads may race for it. */
    private CLImageFormat format;

    /** The open mappings, for their pitches: by address, and there oldest first. Guarded by its own lock. */
    private final Map<Long, Deque<Mapping>> mappings = new HashMap<>();

    CLImage(CLContext context, Memory memory) {
        super(context, memory);
    }

    CLImage(CLImage twin, boolean live) {
        super(twin, live);
    }

    /** The width, the height and any depth. */
    protected abstract long[] getDimensions();

    @InfoName("CL_IMAGE_FORMAT")
    public CLImageFormat getFormat() {
        if (format == null) {
            ByteBuffer pair =
                    ByteBuffer.wrap(resource().imageInfo().bytes(0x1110)).order(ByteOrder.nativeOrder());
            format = new CLImageFormat(pair.getInt(), pair.getInt());
        }
        return format;
    }

    /** The bytes of one pixel. */
    @InfoName("CL_IMAGE_ELEMENT_SIZE")
    public long getElementSize() {
        return CLInfoGetter.IMAGE.getLong(this, 0x1111);
    }

    /** Fills the image with a colour: four floats, or for the unnormalized integer formats, four ints. */
    public CLEvent fillImage(CLQueue queue, Object color, CLEvent... eventsToWaitFor) {
        return fillImage(queue, color, new long[AXES], getDimensions(), eventsToWaitFor);
    }

    /** Fills a region with a colour. The origin and the region have two or three values. */
    public CLEvent fillImage(CLQueue queue, Object color, long[] origin, long[] region, CLEvent... eventsToWaitFor) {
        context.getPlatform().require("1.2", "fillImage");
        if (!(color instanceof float[] || color instanceof int[]) || Array.getLength(color) != CHANNELS) {
            throw new IllegalArgumentException("A colour is a float[] or an int[] of 4 elements");
        }
        long[] at = origin(origin);
        long[] size = region(region);
        return CLEvent.of(
                queue,
                ImageTransfers.fill(
                        queue.resource(),
                        resource(),
                        Values.bytesOf(color, CHANNELS),
                        at[0],
                        at[1],
                        at[2],
                        size[0],
                        size[1],
                        size[2],
                        CLEvent.waits(eventsToWaitFor),
                        CLEvent.wanted(eventsToWaitFor)));
    }

    /** Copies the whole image to the origin of another of the same format. */
    public CLEvent copyTo(CLQueue queue, CLImage destination, CLEvent... eventsToWaitFor) {
        return copyTo(queue, destination, new long[AXES], new long[AXES], getDimensions(), eventsToWaitFor);
    }

    /** Copies a region to an image of the same format. */
    public CLEvent copyTo(
            CLQueue queue,
            CLImage destination,
            long[] sourceOrigin,
            long[] destinationOrigin,
            long[] region,
            CLEvent... eventsToWaitFor) {
        long[] from = origin(sourceOrigin);
        long[] to = origin(destinationOrigin);
        long[] size = region(region);
        return CLEvent.of(
                queue,
                ImageTransfers.copy(
                        queue.resource(),
                        resource(),
                        destination.resource(),
                        from[0],
                        from[1],
                        from[2],
                        to[0],
                        to[1],
                        to[2],
                        size[0],
                        size[1],
                        size[2],
                        CLEvent.waits(eventsToWaitFor),
                        CLEvent.wanted(eventsToWaitFor)));
    }

    /** Ends a mapping, whatever the buffer's position. */
    public CLEvent unmap(CLQueue queue, ByteBuffer mapped, CLEvent... eventsToWaitFor) {
        long address = NativeMemory.address(mapped);
        CLEvent event = unmap(queue, address, eventsToWaitFor);
        synchronized (mappings) {
            Deque<Mapping> open = mappings.get(address);
            if (open != null && open.poll() != null && open.isEmpty()) {
                mappings.remove(address);
            }
        }
        return event;
    }

    /** FerroCL's addition: the bytes from one row of an open mapping to the next, which the driver chooses. */
    public long getMappedRowPitch(ByteBuffer mapped) {
        return mapping(mapped).rowPitch;
    }

    /** FerroCL's addition: the bytes from one slice of an open mapping to the next; 0 in two dimensions. */
    public long getMappedSlicePitch(ByteBuffer mapped) {
        return mapping(mapped).slicePitch;
    }

    private Mapping mapping(ByteBuffer mapped) {
        synchronized (mappings) {
            Deque<Mapping> open = mappings.get(NativeMemory.address(mapped));
            if (open == null) {
                throw new IllegalArgumentException("The buffer is no open mapping of this image");
            }
            return open.getLast();
        }
    }

    protected CLEvent read(
            CLQueue queue,
            Pointer<SizeT> origin,
            Pointer<SizeT> region,
            long rowPitch,
            long slicePitch,
            Buffer out,
            boolean blocking,
            CLEvent... eventsToWaitFor) {
        return transfer(queue, true, origin, region, rowPitch, slicePitch, out, blocking, eventsToWaitFor);
    }

    protected CLEvent read(
            CLQueue queue,
            Pointer<SizeT> origin,
            Pointer<SizeT> region,
            long rowPitch,
            long slicePitch,
            Pointer<?> out,
            boolean blocking,
            CLEvent... eventsToWaitFor) {
        return transfer(queue, true, origin, region, rowPitch, slicePitch, out, blocking, eventsToWaitFor);
    }

    protected CLEvent write(
            CLQueue queue,
            Pointer<SizeT> origin,
            Pointer<SizeT> region,
            long rowPitch,
            long slicePitch,
            Buffer in,
            boolean blocking,
            CLEvent... eventsToWaitFor) {
        return transfer(queue, false, origin, region, rowPitch, slicePitch, in, blocking, eventsToWaitFor);
    }

    protected CLEvent write(
            CLQueue queue,
            Pointer<SizeT> origin,
            Pointer<SizeT> region,
            long rowPitch,
            long slicePitch,
            Pointer<?> in,
            boolean blocking,
            CLEvent... eventsToWaitFor) {
        return transfer(queue, false, origin, region, rowPitch, slicePitch, in, blocking, eventsToWaitFor);
    }

    private CLEvent transfer(
            CLQueue queue,
            boolean read,
            Pointer<SizeT> origin,
            Pointer<SizeT> region,
            long rowPitch,
            long slicePitch,
            Object memory,
            boolean blocking,
            CLEvent[] events) {
        long[] at = origin.getSizeTs(AXES);
        long[] size = region.getSizeTs(AXES);
        return transfer(
                queue,
                read,
                at[0],
                at[1],
                at[2],
                size[0],
                size[1],
                size[2],
                rowPitch,
                slicePitch,
                memory,
                blocking,
                events);
    }

    final CLEvent transfer(
            CLQueue queue,
            boolean read,
            long x,
            long y,
            long z,
            long width,
            long height,
            long depth,
            long rowPitch,
            long slicePitch,
            Object memory,
            boolean blocking,
            CLEvent[] events) {
        Host host = host(read, memory, getFormat().valueSize());
        return CLEvent.of(
                queue,
                ImageTransfers.transfer(
                        queue.resource(),
                        read,
                        resource(),
                        blocking,
                        x,
                        y,
                        z,
                        width,
                        height,
                        depth,
                        rowPitch,
                        slicePitch,
                        host,
                        0,
                        CLEvent.waits(events),
                        !blocking && CLEvent.wanted(events)));
    }

    protected Pair<ByteBuffer, CLEvent> map(
            CLQueue queue,
            MapFlags flags,
            Pointer<SizeT> origin,
            Pointer<SizeT> region,
            Long rowPitch,
            Long slicePitch,
            boolean blocking,
            CLEvent... eventsToWaitFor) {
        return mapRegion(queue, flags, origin.getSizeTs(AXES), region.getSizeTs(AXES), blocking, eventsToWaitFor);
    }

    final Pair<ByteBuffer, CLEvent> mapRegion(
            CLQueue queue, MapFlags flags, long[] origin, long[] region, boolean blocking, CLEvent[] events) {
        long[] at = origin(origin);
        long[] size = region(region);
        Mapping mapping = ImageTransfers.map(
                queue.resource(),
                resource(),
                blocking,
                flags.value(),
                at[0],
                at[1],
                at[2],
                size[0],
                size[1],
                size[2],
                CLEvent.waits(events),
                !blocking && CLEvent.wanted(events));
        ByteBuffer mapped = mapping.buffer().order(context.getByteOrder());
        synchronized (mappings) {
            mappings.computeIfAbsent(mapping.address, address -> new ArrayDeque<>(1))
                    .add(mapping);
        }
        return new Pair<>(mapped, CLEvent.of(queue, mapping.event));
    }

    /** An origin with all three axes. */
    protected Pointer<SizeT> writeOrigin(long[] origin, ReusablePointer unused) {
        return Pointer.pointerToSizeTs(origin(origin));
    }

    /** A region with all three axes. */
    protected Pointer<SizeT> writeRegion(long[] region, ReusablePointer unused) {
        return Pointer.pointerToSizeTs(region(region));
    }

    private static long[] origin(long[] origin) {
        return allAxes(origin, 0);
    }

    private static long[] region(long[] region) {
        return allAxes(region, 1);
    }

    private static long[] allAxes(long[] values, long z) {
        if (values.length != AXES && values.length != AXES - 1) {
            throw new IllegalArgumentException(
                    "An origin or a region has 2 or 3 values, not " + Arrays.toString(values));
        }
        return values.length == AXES ? values : new long[] {values[0], values[1], z};
    }
}
