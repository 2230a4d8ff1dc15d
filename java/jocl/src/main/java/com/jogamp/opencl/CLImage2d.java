package com.jogamp.opencl;

import java.nio.Buffer;
import org.ferrocl.Memory;

/**
 * An image of two dimensions.
 *
 * @param <B> the type of the host buffer
 */
public class CLImage2d<B extends Buffer> extends CLImage<B> {
    /** Takes over an image that was created elsewhere. */
    protected CLImage2d(
            CLContext context,
            B directBuffer,
            CLImageFormat format,
            CLImageInfoAccessor accessor,
            int width,
            int height,
            long id,
            int flags) {
        super(context, directBuffer, format, accessor, width, height, id, flags);
    }

    /** For FerroCL's own subclasses. */
    protected CLImage2d(
            CLContext context, B directBuffer, CLImageFormat format, int width, int height, Memory memory, int flags) {
        super(context, directBuffer, format, width, height, memory, flags);
    }

    @Override
    public <T extends Buffer> CLImage2d<T> cloneWith(T directBuffer) {
        return new CLImage2d<>(context, directBuffer, format, width, height, core, FLAGS);
    }

    @Override
    public String toString() {
        return "CLImage2d [id: " + ID + " width: " + width + " height: " + height + "]";
    }
}
