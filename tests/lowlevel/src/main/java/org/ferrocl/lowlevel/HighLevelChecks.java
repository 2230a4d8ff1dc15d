package org.ferrocl.lowlevel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLEvent;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLImage2d;
import com.jogamp.opencl.CLImageFormat;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLPlatform;
import com.jogamp.opencl.CLProgram;
import com.jogamp.opencl.CLSampler;
import com.jogamp.opencl.CLSubBuffer;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Programs as people write them, on the high level of JogAmp's jars. */
final class HighLevelChecks implements AutoCloseable {
    private static final String SCALE = """
            // Größe × 2 — 漢字
            kernel void scale(global float *values, float factor) { values[get_global_id(0)] *= factor; }""";

    private final CLContext context = CLContext.create(Arrays.stream(CLPlatform.listCLPlatforms())
            .flatMap(platform -> Arrays.stream(platform.listCLDevices()))
            .filter(found -> (found.getType().TYPE & Rig.DEVICE_TYPE) != 0)
            .findFirst()
            .orElseThrow());
    private final CLDevice device = context.getMaxFlopsDevice();
    private final CLCommandQueue queue = device.createCommandQueue(CLCommandQueue.Mode.PROFILING_MODE);

    public void aKernelRunsFromSourceAndFromItsBinary() throws Exception {
        CompletableFuture<CLProgram> built = new CompletableFuture<>();
        context.createProgram(SCALE).build(built::complete);
        CLProgram program = built.get(30, TimeUnit.SECONDS);
        scalesByThree(program);
        scalesByThree(context.createProgram(program.getBinaries()).build());
    }

    private void scalesByThree(CLProgram program) {
        int count = 1000;
        CLBuffer<FloatBuffer> values = context.createFloatBuffer(count);
        for (int i = 0; i < count; i++) {
            values.getBuffer().put(i, (float) i);
        }
        CLKernel kernel = program.createCLKernel("scale").putArg(values).putArg(3f);
        CLEventList events = new CLEventList(1);
        queue.putWriteBuffer(values, false)
                .put1DRangeKernel(kernel, 0, count, 0, events)
                .putReadBuffer(values, true, events, null);
        for (int i = 0; i < count; i++) {
            assertEquals(3f * i, values.getBuffer().get(i));
        }
        assertTrue(events.getEvent(0).getProfilingInfo(CLEvent.ProfilingCommand.END) > 0);
        events.release();
    }

    public void buffersAreCopiedSlicedAndMapped() {
        CLBuffer<ByteBuffer> source = context.createBuffer(Rig.counting(8192), Mem.COPY_BUFFER);
        CLBuffer<ByteBuffer> copy = context.createByteBuffer(8192);
        CLSubBuffer<ByteBuffer> half = copy.createSubBuffer(4096, 4096);
        queue.putCopyBuffer(source, copy).putReadBuffer(half, true);
        assertEquals(Rig.counting(4096), half.getBuffer());
        ByteBuffer mapped = queue.putMapBuffer(copy, CLMemory.Map.READ, true);
        assertEquals(source.getBuffer(), mapped);
        queue.putUnmapMemory(copy, mapped).finish();
    }

    public void imagesAreWrittenReadAndMapped() {
        CLImageFormat format =
                new CLImageFormat(CLImageFormat.ChannelOrder.RGBA, CLImageFormat.ChannelType.UNSIGNED_INT8);
        CLImage2d<ByteBuffer> image = context.createImage2d(Rig.counting(256), 8, 8, format);
        ByteBuffer back = Rig.bytes(256);
        queue.putWriteImage(image, false).putReadImage(image.cloneWith(back), true);
        assertEquals(Rig.counting(256), back);
        ByteBuffer mapped = queue.putMapImage(image, CLMemory.Map.READ, true);
        assertEquals(back, mapped);
        queue.putUnmapMemory(image, mapped).finish();
        assertTrue(context.getSupportedImage2dFormats().length > 1);
    }

    public void objectsDescribeThemselves() {
        assertEquals(device.getName(), device.getProperties().get("CL_DEVICE_NAME"));
        assertEquals(device.getMaxWorkItemDimensions(), device.getMaxWorkItemSizes().length);
        CLSampler sampler = context.createSampler(CLSampler.AddressingMode.CLAMP, CLSampler.FilteringMode.LINEAR, true);
        assertEquals(CLSampler.FilteringMode.LINEAR, sampler.getFilteringMode());
    }

    public void aBufferThatWasNotRewoundIsRefused() {
        CLBuffer<ByteBuffer> buffer = context.createByteBuffer(64);
        buffer.getBuffer().put(new byte[64]);
        Rig.refused(() -> queue.putWriteBuffer(buffer, true), "clEnqueueWriteBuffer", "64");
    }

    @Override
    public void close() {
        context.release();
    }
}
