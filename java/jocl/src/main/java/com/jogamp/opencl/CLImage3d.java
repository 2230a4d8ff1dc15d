package com.jogamp.opencl;

import com.jogamp.opencl.llb.CL;
import java.nio.Buffer;
import org.ferrocl.Memory;

/**
 * An image of three dimensions.
 *
 * @param <B> the type of the host buffer
 */
public class CLImage3d<B extends Buffer> extends CLImage<B> {
    /** In pixels. */
    public final int depth;

    /** Takes over an image that was created elsewhere. */
    protected CLImage3d(
            CLContext context,
            B directBuffer,
            CLImageFormat format,
            CLImageInfoAccessor accessor,
            int width,
            int height,
            int depth,
            long id,
            int flags) {
        super(context, directBuffer, format, accessor, width, height, id, flags);
        this.depth = depth;
    }

    /** For FerroCL's own subclasses. */
    protected CLImage3d(
            CLContext context,
            B directBuffer,
            CLImageFormat format,
            int width,
            int height,
            int depth,
            Memory memory,
            int flags) {
        super(context, directBuffer, format, width, height, memory, flags);
        this.depth = depth;
    }

    @Override
    public <T extends Buffer> CLImage3d<T> cloneWith(T directBuffer) {
        return new CLImage3d<>(context, directBuffer, format, width, height, depth, core, FLAGS);
    }

    /** The bytes from one slice to the next on the device. */
    public int getSlicePitch() {
        return (int) core.imageInfo().number(CL.CL_IMAGE_SLICE_PITCH);
    }

    public int getDepth() {
        return depth;
    }

    @Override
    public String toString() {
        return "CLImage3d [id: " + ID + " width: " + width + " height: " + height + " depth: " + depth + "]";
    }
}
