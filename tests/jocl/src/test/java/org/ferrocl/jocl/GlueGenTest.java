package org.ferrocl.jocl;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.common.nio.PointerBuffer;
import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLImage2d;
import com.jogamp.opencl.CLImageFormat;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLPlatform;
import com.jogamp.opencl.CLVersion;
import com.jogamp.opencl.JoclVersion;
import com.jogamp.opencl.util.CLPlatformFilters;
import java.nio.IntBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The same jar beside each release of GlueGen. */
class GlueGenTest {
    /** Uses every part of the high level that needs no {@code PointerBuffer}. */
    static final class HighLevel {
        public static void main(String[] arguments) throws Exception {
            try (CLContext context = CLContext.create()) {
                CLDevice device = context.getMaxFlopsDevice();
                CLCommandQueue queue = device.createCommandQueue();
                CLBuffer<IntBuffer> buffer = context.createIntBuffer(1024);
                queue.putFillBuffer(buffer, IntBuffer.wrap(new int[] {1}));
                buffer.getBuffer().put(new int[10]).flip();
                CLEventList events = new CLEventList(1);
                CLKernel store = context.createProgram(OnDevice.KERNELS)
                        .prepare()
                        .build()
                        .createCLKernel("store");
                queue.putTask(store.putArg(buffer).putArg(1), events).putReadBuffer(buffer, true, events, null);
                int size = buffer.getNIOSize();
                int moved = 0;
                for (IntBuffer all = buffer.getBuffer().clear(); all.hasRemaining(); ) {
                    moved += all.get();
                }
                System.out.println("moved " + moved + " ints, " + size + " bytes");

                CLImageFormat format =
                        new CLImageFormat(CLImageFormat.ChannelOrder.RGBA, CLImageFormat.ChannelType.FLOAT);
                CLImage2d<?> image = context.createImage2d(buffer.getBuffer(), 4, 4, format);
                queue.putWriteImage(image, true)
                        .putUnmapMemory(image, queue.putMapImage(image, CLMemory.Map.READ, true))
                        .finish();
                System.out.println(device.getProperties().get("CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS") + " dimensions");
                System.out.println(context.getCL().getClass().getSimpleName() + ", filtered "
                        + (CLPlatform.getDefault(CLPlatformFilters.version(CLVersion.CL_1_1)) != null));
                System.out.println(JoclVersion.getInstance().getExtensionName());
            }
        }
    }

    static final class WithPointerBuffers {
        public static void main(String[] arguments) {
            try (CLContext context = CLContext.create()) {
                CLBuffer<IntBuffer> out = context.createIntBuffer(10, Mem.COPY_BUFFER);
                CLKernel shape = context.createProgram(OnDevice.KERNELS)
                        .build()
                        .createCLKernel("shape")
                        .putArg(out);
                PointerBuffer size = PointerBuffer.allocateDirect(1).put(0, 6);
                context.getMaxFlopsDevice()
                        .createCommandQueue()
                        .putNDRangeKernel(shape, 1, null, size, null)
                        .putReadBuffer(out, true);
                System.out.println(out.getBuffer().get(9) + " work-items");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void theHighLevelFollowsItsSizesAndNeedsNeitherItsNativeNorJogl(Release release) {
        List<String> expected = release == Release.V2_3_2
                ? List.of("moved 1024 ints, 4096 bytes", "3 dimensions", "CLImpl, filtered true", "com.jogamp.opencl")
                : List.of("moved 10 ints, 40 bytes", "3 dimensions", "CLImpl11, filtered true", "com.jogamp.opencl");
        assertEquals(expected, release.onOurs(HighLevel.class).succeed().lines().toList());
    }

    @Test
    void theOlderPointerBufferLinks() {
        assertTrue(Release.V2_3_2
                .onOursWithNative(WithPointerBuffers.class)
                .succeed()
                .contains("6 work-items"));
    }
}
