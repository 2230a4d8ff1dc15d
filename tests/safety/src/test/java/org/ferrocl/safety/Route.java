package org.ferrocl.safety;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLImage2d;
import com.jogamp.opencl.CLImage3d;
import com.jogamp.opencl.CLImageFormat;
import com.jogamp.opencl.CLImageFormat.ChannelOrder;
import com.jogamp.opencl.CLImageFormat.ChannelType;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLMemory.Mem;
import java.nio.Buffer;
import java.nio.ByteBuffer;

/** Each way in which a whole memory object moves to or from the host. Sizes are multiples of {@link #PAGE}. */
enum Route {
    BUFFER,
    SUB_BUFFER,
    RECT_2D,
    RECT_3D,
    IMAGE_2D,
    IMAGE_3D;

    static final int PAGE = 4096;
    static final CLImageFormat RGBA = new CLImageFormat(ChannelOrder.RGBA, ChannelType.UNSIGNED_INT8);

    /** An object without a host buffer. */
    CLMemory<?> create(CLContext context, int size) {
        return switch (this) {
            case SUB_BUFFER -> context.createBuffer(PAGE + size).createSubBuffer(PAGE, size);
            case IMAGE_2D -> context.createImage2d(32, size / 128, RGBA);
            case IMAGE_3D -> context.createImage3d(16, 16, size / 1024, RGBA);
            default -> context.createBuffer(size);
        };
    }

    /** An object that is made from a host buffer of that size. */
    CLMemory<?> create(CLContext context, int size, Buffer host, Mem... flags) {
        return switch (this) {
            case SUB_BUFFER -> context.createBuffer(host, flags).createSubBuffer(0, host.capacity());
            case IMAGE_2D -> context.createImage2d(host, 32, size / 128, RGBA, flags);
            case IMAGE_3D -> context.createImage3d(host, 16, 16, size / 1024, RGBA, flags);
            default -> context.createBuffer(host, flags);
        };
    }

    void write(CLCommandQueue queue, CLMemory<?> memory, Buffer host) {
        write(queue, memory.cloneWith(host), true, null, null);
    }

    void write(CLCommandQueue queue, CLMemory<?> memory, boolean blocking, CLEventList after, CLEventList done) {
        int size = (int) memory.getCLSize();
        switch (this) {
            case RECT_2D ->
                queue.putWriteBufferRect((CLBuffer<?>) memory, 0, 0, 0, 0, 64, size / 64, blocking, after, done);
            case RECT_3D ->
                queue.putWriteBufferRect(
                        (CLBuffer<?>) memory, 0, 0, 0, 0, 0, 0, 16, 16, size / 256, blocking, after, done);
            case IMAGE_2D -> queue.putWriteImage((CLImage2d<?>) memory, blocking, after, done);
            case IMAGE_3D -> queue.putWriteImage((CLImage3d<?>) memory, blocking, after, done);
            default -> queue.putWriteBuffer((CLBuffer<?>) memory, blocking, after, done);
        }
    }

    void read(CLCommandQueue queue, CLMemory<?> memory, Buffer host) {
        read(queue, memory.cloneWith(host), true, null, null);
    }

    void read(CLCommandQueue queue, CLMemory<?> memory, boolean blocking, CLEventList after, CLEventList done) {
        int size = (int) memory.getCLSize();
        switch (this) {
            case RECT_2D ->
                queue.putReadBufferRect((CLBuffer<?>) memory, 0, 0, 0, 0, 64, size / 64, blocking, after, done);
            case RECT_3D ->
                queue.putReadBufferRect(
                        (CLBuffer<?>) memory, 0, 0, 0, 0, 0, 0, 16, 16, size / 256, blocking, after, done);
            case IMAGE_2D -> queue.putReadImage((CLImage2d<?>) memory, blocking, after, done);
            case IMAGE_3D -> queue.putReadImage((CLImage3d<?>) memory, blocking, after, done);
            default -> queue.putReadBuffer((CLBuffer<?>) memory, blocking, after, done);
        }
    }

    ByteBuffer contents(CLCommandQueue queue, CLMemory<?> memory, int size) {
        ByteBuffer contents = Bytes.zeros(size);
        read(queue, memory, contents);
        return contents;
    }

    ByteBuffer map(CLCommandQueue queue, CLMemory<?> memory, CLMemory.Map access) {
        return switch (this) {
            case IMAGE_2D -> queue.putMapImage((CLImage2d<?>) memory, access, true);
            case IMAGE_3D -> queue.putMapImage((CLImage3d<?>) memory, access, true);
            default -> queue.putMapBuffer((CLBuffer<?>) memory, access, true);
        };
    }
}
