package org.ferrocl.safety;

import static org.ferrocl.safety.Bytes.noise;
import static org.ferrocl.safety.Bytes.zeros;
import static org.ferrocl.safety.Route.PAGE;
import static org.ferrocl.safety.Route.RGBA;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLImage2d;
import com.jogamp.opencl.CLImageFormat;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.llb.CL;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Rectangles and images move the bytes that were asked for. */
class RegionTest extends OnDevice {
    @Test
    void twoDimensionalRectanglesUseTheirPitches() {
        CLBuffer<ByteBuffer> source = context.createBuffer(noise(64), Mem.COPY_BUFFER);
        ByteBuffer expected = zeros(64).put(0, noise(64), 0, 2).put(4, noise(64), 8, 2);

        ByteBuffer read = zeros(64);
        queue.putReadBufferRect(source.cloneWith(read), 0, 0, 0, 0, 2, 2, 8L, 0L, 4L, 0L, true, null, null);
        assertEquals(expected, read);

        CLBuffer<ByteBuffer> written = context.createByteBuffer(64, Mem.COPY_BUFFER);
        queue.putWriteBufferRect(written.cloneWith(noise(64)), 0, 0, 0, 0, 2, 2, 4L, 0L, 8L, 0L, true, null, null);
        assertEquals(expected, Route.BUFFER.contents(queue, written, 64));

        CLBuffer<ByteBuffer> copied = context.createByteBuffer(64, Mem.COPY_BUFFER);
        queue.putCopyBufferRect(source, copied, 0, 0, 0, 0, 2, 2, 8L, 0L, 4L, 0L, null, null);
        assertEquals(expected, Route.BUFFER.contents(queue, copied, 64));
    }

    /** PoCL 3.1 crashes in each of these copies. */
    @Forked
    void subBuffersTakePartInRectangleAndImageCopies() {
        CLBuffer<?> first = (CLBuffer<?>) Route.SUB_BUFFER.create(context, PAGE);
        CLBuffer<?> second = (CLBuffer<?>) Route.SUB_BUFFER.create(context, PAGE);
        CLBuffer<?> third = context.createBuffer(3 * PAGE).createSubBuffer(PAGE, PAGE);
        CLImage2d<?> image = context.createImage2d(32, 32, RGBA);
        Route.BUFFER.write(queue, first, noise(PAGE));

        queue.putCopyBufferRect(first, second, 0, 0, 0, 0, 64, 64, null, null);
        queue.putCopyBufferToImage(second, image, 0, 0, 0, 32, 32);
        queue.putCopyImageToBuffer(image, third, 0, 0, 32, 32, 0);

        assertEquals(noise(PAGE), Route.BUFFER.contents(queue, third, PAGE));
        refused(() -> queue.putCopyBufferRect(first, third, 0, 0, 1, 0, 64, 64, null, null), "inside sub-buffer");
        refused(() -> queue.putCopyImageToBuffer(image, third, 0, 0, 32, 32, 4), "inside");
    }

    @Test
    void aRegionOutsideItsObjectIsRefused() {
        CLImage2d<ByteBuffer> image = context.createImage2d(zeros(4 * PAGE), 32, 32, RGBA);
        CLBuffer<ByteBuffer> buffer = context.createBuffer(PAGE).cloneWith(zeros(4 * PAGE));
        for (int x : new int[] {-1, 1, Integer.MAX_VALUE}) {
            refused(() -> queue.putReadImage(image, 0, x, 0, 32, 32, true), "inside image", "32 x 32");
            refused(() -> queue.putWriteImage(image, 0, 0, x, 32, 32, true), "inside image");
            refused(() -> queue.putMapImage(image, CLMemory.Map.READ, x, 0, 32, 32, true), "inside image");
            refused(() -> queue.putCopyImageToBuffer(image, buffer, 0, 0, 32, 32, x), "inside");
            refused(() -> queue.putCopyBufferToImage(buffer, image, x, 0, 0, 32, 32), "inside");
            refused(() -> queue.putWriteBufferRect(buffer, x, 0, 0, 0, 64, 64, true, null, null), "inside buffer");
            refused(() -> queue.putCopyBuffer(context.createBuffer(PAGE), buffer, 0, x, PAGE, null), "inside");
            refused(() -> queue.putMapBuffer(buffer, CLMemory.Map.READ, x, PAGE, true), "inside");
        }
    }

    @Test
    void supportedFormatsAreTheDriversList() {
        int[] count = {0};
        context.getCL()
                .clGetSupportedImageFormats(
                        context.ID, CL.CL_MEM_READ_WRITE, CL.CL_MEM_OBJECT_IMAGE2D, 0, null, count, 0);

        CLImageFormat[] formats = context.getSupportedImage2dFormats(Mem.READ_WRITE);

        assertEquals(count[0], formats.length);
        assertEquals(
                count[0],
                Stream.of(formats)
                        .map(CLImageFormat::getFormatImpl)
                        .map(format -> List.of(format.getImageChannelOrder(), format.getImageChannelDataType()))
                        .distinct()
                        .count());
    }
}
