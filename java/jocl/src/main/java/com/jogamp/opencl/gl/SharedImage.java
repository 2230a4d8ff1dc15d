package com.jogamp.opencl.gl;

import com.jogamp.opencl.CLImageFormat;
import com.jogamp.opencl.llb.CL;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.ferrocl.Info;
import org.ferrocl.Memory;

/** An image from OpenGL, and what the driver says of it. If it will not say, the image is released. */
final class SharedImage {
    final Memory memory;
    final CLImageFormat format = new CLImageFormat(CLImageFormat.ChannelOrder.R, CLImageFormat.ChannelType.FLOAT);
    final int width;
    final int height;
    final int depth;

    SharedImage(Memory memory) {
        this.memory = memory;
        Info info = memory.imageInfo();
        try {
            ByteBuffer codes = ByteBuffer.wrap(info.bytes(CL.CL_IMAGE_FORMAT)).order(ByteOrder.nativeOrder());
            format.getFormatImpl().setImageChannelOrder(codes.getInt()).setImageChannelDataType(codes.getInt());
            width = (int) info.number(CL.CL_IMAGE_WIDTH);
            height = (int) info.number(CL.CL_IMAGE_HEIGHT);
            depth = (int) info.number(CL.CL_IMAGE_DEPTH);
        } catch (RuntimeException e) {
            memory.release();
            throw e;
        }
    }
}
