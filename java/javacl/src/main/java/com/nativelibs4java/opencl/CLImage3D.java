package com.nativelibs4java.opencl;

import com.nativelibs4java.util.Pair;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import org.ferrocl.Memory;

/** A three-dimensional image. The inherited methods that take a region or an AWT image work on its first slice. */
public class CLImage3D extends CLImage2D {
    CLImage3D(CLContext context, Memory memory) {
        super(context, memory);
    }

    private CLImage3D(CLImage3D twin, boolean live) {
        super(twin, live);
    }

    @Override
    CLMem standIn() {
        return new CLImage3D(this, false);
    }

    @InfoName("CL_IMAGE_SLICE_PITCH")
    public long getSlicePitch() {
        return CLInfoGetter.IMAGE.getLong(this, 0x1113);
    }

    @InfoName("CL_IMAGE_DEPTH")
    public long getDepth() {
        return CLInfoGetter.IMAGE.getLong(this, 0x1116);
    }

    @Override
    protected long[] getDimensions() {
        return new long[] {getWidth(), getHeight(), getDepth()};
    }

    public CLEvent read(
            CLQueue queue,
            long x,
            long y,
            long z,
            long width,
            long height,
            long depth,
            long rowPitch,
            long slicePitch,
            Buffer out,
            boolean blocking,
            CLEvent... eventsToWaitFor) {
        return transfer(
                queue, true, x, y, z, width, height, depth, rowPitch, slicePitch, out, blocking, eventsToWaitFor);
    }

    public CLEvent write(
            CLQueue queue,
            long x,
            long y,
            long z,
            long width,
            long height,
            long depth,
            long rowPitch,
            long slicePitch,
            Buffer in,
            boolean blocking,
            CLEvent... eventsToWaitFor) {
        return transfer(
                queue, false, x, y, z, width, height, depth, rowPitch, slicePitch, in, blocking, eventsToWaitFor);
    }

    /** Maps a region. The pitches given have no effect: see {@link #getMappedSlicePitch}. */
    public ByteBuffer map(
            CLQueue queue,
            MapFlags flags,
            long x,
            long y,
            long z,
            long width,
            long height,
            long depth,
            long rowPitch,
            long slicePitch,
            boolean blocking,
            CLEvent... eventsToWaitFor) {
        return mapRegion(
                        queue,
                        flags,
                        new long[] {x, y, z},
                        new long[] {width, height, depth},
                        blocking,
                        eventsToWaitFor)
                .getFirst();
    }

    public Pair<ByteBuffer, CLEvent> mapLater(CLQueue queue, MapFlags flags, CLEvent... eventsToWaitFor) {
        return mapLater(queue, flags, false, eventsToWaitFor);
    }

    public Pair<ByteBuffer, CLEvent> mapLater(
            CLQueue queue,
            MapFlags flags,
            long x,
            long y,
            long z,
            long width,
            long height,
            long depth,
            long rowPitch,
            long slicePitch,
            CLEvent... eventsToWaitFor) {
        return mapRegion(queue, flags, new long[] {x, y, z}, new long[] {width, height, depth}, false, eventsToWaitFor);
    }
}
