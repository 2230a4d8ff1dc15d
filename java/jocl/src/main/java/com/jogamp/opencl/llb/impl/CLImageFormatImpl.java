package com.jogamp.opencl.llb.impl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.ferrocl.NativeMemory;

/** A {@code cl_image_format} at the start of a buffer. Further ones may follow it, for {@code clGetSupportedImageFormats}. */
public class CLImageFormatImpl {
    private static final int IMAGE_CHANNEL_ORDER = 0;
    private static final int IMAGE_CHANNEL_DATA_TYPE = 4;

    private final ByteBuffer buffer;

    private CLImageFormatImpl(ByteBuffer buffer) {
        this.buffer = buffer.order(ByteOrder.nativeOrder());
    }

    /** False: the fields are read and written in Java. */
    public static boolean usesNativeCode() {
        return false;
    }

    /** The size of the structure in bytes. */
    public static int size() {
        return 8;
    }

    /** A structure of zeros in new direct memory. */
    public static CLImageFormatImpl create() {
        return create(ByteBuffer.allocateDirect(size()));
    }

    /** A view of {@code buffer}, which is set to the native byte order. OpenCL can use only a direct buffer. */
    public static CLImageFormatImpl create(ByteBuffer buffer) {
        return new CLImageFormatImpl(buffer);
    }

    /** A view of the native memory at {@code address}. */
    public static CLImageFormatImpl derefPointer(long address) {
        return create(Pointers.at(address, size()));
    }

    public ByteBuffer getBuffer() {
        return buffer;
    }

    /** The address of the structure, or 0 if its buffer is not direct. */
    public long getDirectBufferAddress() {
        return NativeMemory.address(buffer);
    }

    public int getImageChannelOrder() {
        return buffer.getInt(IMAGE_CHANNEL_ORDER);
    }

    public CLImageFormatImpl setImageChannelOrder(int value) {
        buffer.putInt(IMAGE_CHANNEL_ORDER, value);
        return this;
    }

    public int getImageChannelDataType() {
        return buffer.getInt(IMAGE_CHANNEL_DATA_TYPE);
    }

    public CLImageFormatImpl setImageChannelDataType(int value) {
        buffer.putInt(IMAGE_CHANNEL_DATA_TYPE, value);
        return this;
    }
}
