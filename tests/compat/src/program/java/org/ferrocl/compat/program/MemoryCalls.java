package org.ferrocl.compat.program;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLImageFormat;
import com.jogamp.opencl.CLImageFormat.ChannelOrder;
import com.jogamp.opencl.CLImageFormat.ChannelType;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLSampler;
import com.jogamp.opencl.CLSampler.AddressingMode;
import com.jogamp.opencl.CLSampler.FilteringMode;
import com.jogamp.opencl.CLSubBuffer;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Creates, clones, divides and releases buffers, images and samplers. */
final class MemoryCalls extends Calls {
    private final CLContext c = w.context;

    MemoryCalls(World world) {
        super(world);
    }

    @Override
    void declare() {
        buffers();
        twins();
        images();
        step(() -> w.inspect(w.temporary(
                        c.createSampler(w.oneOf(AddressingMode.values()), w.oneOf(FilteringMode.values()), true)))
                .isReleased());
        step(() -> {
            CLSampler sampler = w.temporary(c.createSampler(AddressingMode.CLAMP, FilteringMode.NEAREST, false));
            return all(
                    c.getSamplers().equals(List.of(sampler)),
                    c.getMemoryObjects().size(),
                    c.getPrograms().size());
        });
    }

    private Mem access() {
        return w.oneOf(Mem.READ_WRITE, Mem.READ_ONLY, Mem.WRITE_ONLY);
    }

    private Mem source() {
        return w.oneOf(Mem.COPY_BUFFER, Mem.USE_BUFFER);
    }

    private int count() {
        return 1 + w.below(300);
    }

    private Buffer host() {
        return w.anyView(w.bytes(8 * count()));
    }

    private void buffers() {
        step(() -> w.made(c.createByteBuffer(count())));
        step(() -> w.made(c.createByteBuffer(count(), access().CONFIG)));
        step(() -> w.made(c.createShortBuffer(count(), access())));
        step(() -> w.made(c.createIntBuffer(count(), access(), Mem.ALLOCATE_BUFFER)));
        step(() -> w.made(c.createLongBuffer(count(), access(), source())));
        step(() -> w.made(c.createFloatBuffer(count(), access())));
        step(() -> w.made(c.createDoubleBuffer(count(), access())));
        step(() -> w.made(c.createBuffer(count(), access())));
        step(() -> w.made(c.createBuffer(count(), access().CONFIG)));
        step(() -> w.contents(w.made(c.createBuffer(host(), access(), source()))));
        step(() -> w.contents(w.made(c.createBuffer(host(), source().CONFIG))));
        step(() -> w.contents(w.made(c.createBuffer(w.anyView(w.bytes(512)).limit(n()), source()))));
        step(() -> c.createBuffer(0));
        step(() -> c.createBuffer(count(), Mem.COPY_BUFFER));
        step(() -> c.createBuffer(count(), Mem.READ_ONLY, Mem.WRITE_ONLY));
        step(() -> c.createBuffer(ByteBuffer.allocate(count())));
    }

    private void twins() {
        step(() -> w.inspect(w.buffer().cloneWith(host())));
        step(() -> w.inspect(w.flat().cloneWith(host())));
        step(() -> w.inspect(w.cube().cloneWith(host())));
        step(() -> w.inspect(w.temporary(c.createByteBuffer(count())).use(w.bytes(count()))));
        step(() -> w.inspect(w.temporary(c.createByteBuffer(count())).use(null)));
        step(() -> w.temporary(c.createByteBuffer(count())).use(ByteBuffer.allocate(8)));
        step(() -> {
            CLMemory<?> buffer = w.buffer();
            CLMemory<?> twin = buffer.cloneWith(w.bytes(8));
            return all(buffer.equals(twin), buffer.hashCode() == twin.hashCode(), buffer.equals(w.buffer()));
        });
        step(() -> {
            CLBuffer<?> parent = w.inspect(w.buffer());
            CLSubBuffer<?> part = w.made(parent.createSubBuffer(128 * w.below(2), count() / 3 + 1));
            w.queue.putWriteBuffer(part, true);
            return all(w.contents(part), Describe.outcome(() -> part.createSubBuffer(0, 1)));
        });
        step(() -> {
            CLBuffer<?> parent = c.createBuffer(1024);
            CLSubBuffer<?> part = parent.createSubBuffer(128 * n(), count(), access());
            w.note(Describe.properties(part));
            parent.release();
            return all(part.isReleased(), parent.getSubBuffers(), outcomeOf(part::release));
        });
        step(() -> w.buffer().createSubBuffer(0, World.BYTES + 1));
        step(() -> {
            CLBuffer<?> buffer = c.createBuffer(count());
            CompletableFuture<Boolean> heard = new CompletableFuture<>();
            buffer.registerDestructorCallback(memory -> heard.complete(memory.ID == buffer.ID));
            buffer.release();
            return all(heard.get(10, TimeUnit.SECONDS), outcomeOf(buffer::release));
        });
    }

    private void images() {
        step(() -> w.made(c.createImage2d(n(), n(), w.format, access())));
        step(() -> w.made(c.createImage2d(n(), n(), 0, w.format, access())));
        step(() -> w.made(c.createImage2d(w.anyView(w.bytes(256)), n(), n(), w.format, access(), source())));
        step(() -> w.made(c.createImage2d(w.anyView(w.bytes(256)), n(), n(), 64, w.format, source())));
        step(() -> w.made(c.createImage3d(n(), n(), 1 + n(), w.format, access())));
        step(() -> w.made(c.createImage3d(n(), n(), 1 + n(), 0, 0, w.format, access())));
        step(() -> w.made(c.createImage3d(w.anyView(w.bytes(1024)), n(), n(), 2, w.format, source())));
        step(() -> w.made(c.createImage3d(w.anyView(w.bytes(1024)), n(), n(), 2, 64, 512, w.format, source())));
        step(() -> c.createImage2d(1 << 20, n(), w.format));
        step(() -> {
            CLImageFormat format = new CLImageFormat(ChannelOrder.R, ChannelType.FLOAT)
                    .setImageChannelOrder(w.oneOf(ChannelOrder.values()))
                    .setImageChannelDataType(w.oneOf(ChannelType.values()));
            return all(
                    w.inspect(format).equals(w.format), format.getFormatImpl().getImageChannelOrder());
        });
    }
}
