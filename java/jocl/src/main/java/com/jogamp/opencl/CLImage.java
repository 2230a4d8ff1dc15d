package com.jogamp.opencl;

import com.jogamp.common.nio.PointerBuffer;
import com.jogamp.opencl.impl.CLTLInfoAccessor;
import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.CLImageBinding;
import java.nio.Buffer;
import org.ferrocl.Allocator;
import org.ferrocl.Memory;

/**
 * Pixels on the device, in a format that samplers understand.
 *
 * @param <B> the type of the host buffer
 */
public abstract class CLImage<B extends Buffer> extends CLMemory<B> {
    protected CLImageFormat format;

    /** In pixels. */
    public final int width;

    /** In pixels. */
    public final int height;

    /** Takes over an image that was created elsewhere. */
    protected CLImage(
            CLContext context, B directBuffer, CLImageFormat format, int width, int height, long id, int flags) {
        this(context, directBuffer, format, width, height, Allocator.adopt(context.core, id, true), flags);
    }

    /** Takes over an image that was created elsewhere. Its properties come from the driver, not from the accessor. */
    protected CLImage(
            CLContext context,
            B directBuffer,
            CLImageFormat format,
            CLImageInfoAccessor accessor,
            int width,
            int height,
            long id,
            int flags) {
        this(context, directBuffer, format, width, height, id, flags);
    }

    CLImage(CLContext context, B directBuffer, CLImageFormat format, int width, int height, Memory core, int flags) {
        super(context, new HostBuffer<>(directBuffer), core, flags, context.memoryObjects);
        this.format = format;
        this.width = width;
        this.height = height;
    }

    /** A format to fill in through {@link CLImageFormat#getFormatImpl}. */
    protected static CLImageFormat createUninitializedImageFormat() {
        return new CLImageFormat(0, 0);
    }

    public CLImageFormat getFormat() {
        return format;
    }

    /** The bytes in a pixel. */
    @Override
    public int getElementSize() {
        return (int) core.imageInfo().number(CL.CL_IMAGE_ELEMENT_SIZE);
    }

    /** The bytes from one row to the next on the device. */
    public int getRowPitch() {
        return (int) core.imageInfo().number(CL.CL_IMAGE_ROW_PITCH);
    }

    public int getWidth() {
        return width;
    }

    public int getHeight() {
        return height;
    }

    /** Reads an image's properties through the low-level interface. */
    protected static final class CLImageInfoAccessor extends CLTLInfoAccessor {
        private final CLImageBinding cl;
        private final long id;

        public CLImageInfoAccessor(CL cl, long id) {
            this((CLImageBinding) cl, id);
        }

        public CLImageInfoAccessor(CLImageBinding cl, long id) {
            this.cl = cl;
            this.id = id;
        }

        @Override
        public int getInfo(int name, long valueSize, Buffer value, PointerBuffer valueSizeRet) {
            return cl.clGetImageInfo(id, name, valueSize, value, valueSizeRet);
        }
    }
}
