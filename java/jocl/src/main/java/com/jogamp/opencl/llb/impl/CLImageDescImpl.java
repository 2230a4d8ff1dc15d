package com.jogamp.opencl.llb.impl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.ferrocl.NativeMemory;

/** A {@code cl_image_desc} at the start of a buffer. The layout is that of 64-bit systems, the only ones that FerroCL runs on. */
public class CLImageDescImpl {
    private static final int IMAGE_TYPE = 0;
    private static final int IMAGE_WIDTH = 8;
    private static final int IMAGE_HEIGHT = 16;
    private static final int IMAGE_DEPTH = 24;
    private static final int IMAGE_ARRAY_SIZE = 32;
    private static final int IMAGE_ROW_PITCH = 40;
    private static final int IMAGE_SLICE_PITCH = 48;
    private static final int NUM_MIP_LEVELS = 56;
    private static final int NUM_SAMPLES = 60;

    private final ByteBuffer buffer;

    private CLImageDescImpl(ByteBuffer buffer) {
        this.buffer = buffer.order(ByteOrder.nativeOrder());
    }

    /** False: the fields are read and written in Java. */
    public static boolean usesNativeCode() {
        return false;
    }

    /** The size of the structure in bytes. */
    public static int size() {
        return 72;
    }

    /** A structure of zeros in new direct memory. */
    public static CLImageDescImpl create() {
        return create(ByteBuffer.allocateDirect(size()));
    }

    /** A view of {@code buffer}, which is set to the native byte order. OpenCL can use only a direct buffer. */
    public static CLImageDescImpl create(ByteBuffer buffer) {
        return new CLImageDescImpl(buffer);
    }

    /** A view of the native memory at {@code address}. */
    public static CLImageDescImpl derefPointer(long address) {
        return create(Pointers.at(address, size()));
    }

    public ByteBuffer getBuffer() {
        return buffer;
    }

    /** The address of the structure, or 0 if its buffer is not direct. */
    public long getDirectBufferAddress() {
        return NativeMemory.address(buffer);
    }

    public int getImageType() {
        return buffer.getInt(IMAGE_TYPE);
    }

    public CLImageDescImpl setImageType(int value) {
        buffer.putInt(IMAGE_TYPE, value);
        return this;
    }

    public long getImageWidth() {
        return buffer.getLong(IMAGE_WIDTH);
    }

    public CLImageDescImpl setImageWidth(long value) {
        buffer.putLong(IMAGE_WIDTH, value);
        return this;
    }

    public long getImageHeight() {
        return buffer.getLong(IMAGE_HEIGHT);
    }

    public CLImageDescImpl setImageHeight(long value) {
        buffer.putLong(IMAGE_HEIGHT, value);
        return this;
    }

    public long getImageDepth() {
        return buffer.getLong(IMAGE_DEPTH);
    }

    public CLImageDescImpl setImageDepth(long value) {
        buffer.putLong(IMAGE_DEPTH, value);
        return this;
    }

    public long getImageArraySize() {
        return buffer.getLong(IMAGE_ARRAY_SIZE);
    }

    public CLImageDescImpl setImageArraySize(long value) {
        buffer.putLong(IMAGE_ARRAY_SIZE, value);
        return this;
    }

    public long getImageRowPitch() {
        return buffer.getLong(IMAGE_ROW_PITCH);
    }

    public CLImageDescImpl setImageRowPitch(long value) {
        buffer.putLong(IMAGE_ROW_PITCH, value);
        return this;
    }

    public long getImageSlicePitch() {
        return buffer.getLong(IMAGE_SLICE_PITCH);
    }

    public CLImageDescImpl setImageSlicePitch(long value) {
        buffer.putLong(IMAGE_SLICE_PITCH, value);
        return this;
    }

    public int getNumMipLevels() {
        return buffer.getInt(NUM_MIP_LEVELS);
    }

    public CLImageDescImpl setNumMipLevels(int value) {
        buffer.putInt(NUM_MIP_LEVELS, value);
        return this;
    }

    public int getNumSamples() {
        return buffer.getInt(NUM_SAMPLES);
    }

    public CLImageDescImpl setNumSamples(int value) {
        buffer.putInt(NUM_SAMPLES, value);
        return this;
    }
}
