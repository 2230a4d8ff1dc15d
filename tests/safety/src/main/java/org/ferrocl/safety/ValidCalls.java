package org.ferrocl.safety;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLImage2d;
import com.jogamp.opencl.CLImageFormat;
import com.jogamp.opencl.CLImageFormat.ChannelOrder;
import com.jogamp.opencl.CLImageFormat.ChannelType;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLUserEvent;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;

/**
 * Calls that work on a live buffer. Each changes the model just after the call that changes the buffer, so that the two
 * agree even if a later call is refused.
 */
final class ValidCalls {
    private static final CLImageFormat RGBA = new CLImageFormat(ChannelOrder.RGBA, ChannelType.UNSIGNED_INT8);

    /** The kinds of call, each with its share of all. */
    @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
    enum Kind {
        OWN_HOST_BUFFER(1, ValidCalls::throughOwnHostBuffer),
        WRITE(3, calls -> calls.writeFromGarbage(null)),
        READ_NOW(1, ValidCalls::readNow),
        READ_LATER(4, ValidCalls::readLater),
        HEAP(1, ValidCalls::throughTheHeap),
        COPY(2, ValidCalls::copy),
        RECTANGLE(1, ValidCalls::rectangle),
        SUB_BUFFER(1, calls -> calls.throughASubBuffer(calls::transferPart)),
        SUB_BUFFER_LAUNCH(1, calls -> calls.throughASubBuffer(calls::launchOnPart)),
        MAP(1, ValidCalls::map),
        LAUNCH(2, calls -> calls.launch(calls.buffer, 0, calls.offset)),
        IMAGE(1, ValidCalls::throughAnImage),
        FILL(1, ValidCalls::fill),
        GATE(1, ValidCalls::behindAGate);

        private final int share;
        private final Consumer<ValidCalls> make;

        Kind(int share, Consumer<ValidCalls> make) {
            this.share = share;
            this.make = make;
        }
    }

    /** {@code SOAK_WITHOUT} names kinds to leave out, to narrow a failure down. */
    private static final List<String> LEFT_OUT =
            List.of(System.getenv().getOrDefault("SOAK_WITHOUT", "").split(","));

    private static final List<Kind> KINDS = Stream.of(Kind.values())
            .filter(kind -> !LEFT_OUT.contains(kind.name()))
            .flatMap(kind -> Collections.nCopies(kind.share, kind).stream())
            .toList();

    private final Actor actor;
    private final Dice dice;
    private final Lane lane;
    private final CLCommandQueue queue;
    private final Modelled model;
    private final CLBuffer<ByteBuffer> buffer;

    // A range of the buffer.
    private final int offset;
    private final int length;

    ValidCalls(Actor actor, Dice dice, Lane lane, Modelled model) {
        this.actor = actor;
        this.dice = dice;
        this.lane = lane;
        this.queue = lane.queue;
        this.model = model;
        this.buffer = model.buffer;
        offset = dice.below(model.size());
        length = dice.upTo(model.size() - offset);
    }

    void makeOne() {
        Kind kind = KINDS.get(dice.below(KINDS.size()));
        model.note(kind, offset, length);
        kind.make.accept(this);
    }

    /** The same host buffer again and again, which a GPU's driver is then asked to pin. */
    private void throughOwnHostBuffer() {
        ByteBuffer host = buffer.getBuffer();
        if (host == null) {
            readNow();
        } else if (dice.oneIn(2)) {
            dice.scramble(host).position(dice.oneIn(2) ? 0 : host.limit());
            queue.putWriteBuffer(buffer, true);
            model.put(0, host);
        } else {
            queue.putReadBuffer(buffer, true);
            model.expect(0, host);
        }
    }

    private void writeFromGarbage(CLEventList after) {
        ByteBuffer data = dice.direct(length);
        CLEventList done = dice.oneIn(3) ? new CLEventList(1) : null;
        queue.putWriteBuffer(buffer, offset, length, data, false, after, done);
        model.put(offset, data);
        if (done != null) {
            actor.disposeOf(done);
        }
    }

    private void readNow() {
        ByteBuffer target = dice.direct(length);
        queue.putReadBuffer(buffer, offset, length, target, true);
        model.expect(offset, target);
    }

    private void readLater() {
        ByteBuffer target = dice.direct(length);
        CLEventList done = new CLEventList(1);
        queue.putReadBuffer(buffer, offset, length, target, false, null, done);
        actor.checkLater(done, model.expectLater(offset, target));
    }

    private void throughTheHeap() {
        byte[] array = dice.bytes(length);
        if (dice.oneIn(2)) {
            queue.putWriteBuffer(buffer, offset, length, ByteBuffer.wrap(array).asReadOnlyBuffer(), dice.oneIn(2));
            model.put(offset, ByteBuffer.wrap(array));
        } else {
            queue.putReadBuffer(buffer, offset, length, array);
            model.expect(offset, ByteBuffer.wrap(array));
        }
    }

    private void copy() {
        Modelled target = lane.slots.get(dice.below(Lane.SLOTS));
        if (target == null || target == model || !target.lock.tryLock()) {
            readLater();
            return;
        }
        try {
            actor.uses(target.fate);
            int bytes = Math.min(length, target.size());
            int to = dice.below(target.size() - bytes + 1);
            queue.putCopyBuffer(buffer, target.buffer, offset, to, bytes, null);
            target.note(Kind.COPY, to, bytes);
            target.put(to, model.range(offset, bytes));
        } finally {
            target.lock.unlock();
        }
    }

    private void rectangle() {
        int pitch = dice.upTo(32);
        int width = dice.upTo(pitch);
        int x = dice.below(pitch - width + 1);
        // NVIDIA's driver wants room for the last row's padding too.
        int rows = dice.upTo(Math.min((model.size() - x) / pitch, 32));
        CLBuffer<ByteBuffer> packed = buffer.cloneWith(dice.direct(width * rows));
        BiConsumer<Integer, ByteBuffer> eachRow;
        if (dice.oneIn(2)) {
            queue.putWriteBufferRect(packed, x, 0, 0, 0, width, rows, pitch, 0L, 0L, 0L, false, null, null);
            eachRow = model::put;
        } else {
            queue.putReadBufferRect(packed, x, 0, 0, 0, width, rows, pitch, 0L, 0L, 0L, true, null, null);
            eachRow = model::expect;
        }
        for (int row = 0; row < rows; row++) {
            eachRow.accept(row * pitch + x, packed.getBuffer().slice(row * width, width));
        }
    }

    private void throughASubBuffer(ObjIntConsumer<CLBuffer<?>> use) {
        int start = offset - offset % lane.alignment;
        CLBuffer<?> part = buffer.createSubBuffer(start, length);
        use.accept(part, start);
        // Otherwise it goes with its parent.
        if (dice.oneIn(2)) {
            new Fate(model.fate).release(part);
        }
    }

    private void transferPart(CLBuffer<?> part, int start) {
        ByteBuffer data = dice.direct(length);
        if (dice.oneIn(3)) {
            CLEventList done = new CLEventList(1);
            queue.putReadBuffer(part.cloneWith(data), false, done);
            actor.checkLater(done, model.expectLater(start, data));
        } else {
            queue.putWriteBuffer(part.cloneWith(data), false);
            model.put(start, data);
        }
    }

    private void launchOnPart(CLBuffer<?> part, int start) {
        launch(part, start, 0);
    }

    private void map() {
        ByteBuffer mapping = queue.putMapBuffer(buffer, CLMemory.Map.READ_WRITE, offset, length, true);
        model.fate.ifAlive(() -> {
            model.expect(offset, mapping);
            model.put(offset, dice.scramble(mapping));
        });
        queue.putUnmapMemory(buffer, mapping);
    }

    /** The target begins at {@code start} in the buffer, and the launch at {@code first} in the target. */
    private void launch(CLBuffer<?> target, int start, int first) {
        int amount = dice.below(256);
        // A CPU driver compiles the kernel anew for each local size.
        int items = Math.min(length, 256);
        CLKernel kernel = dice.oneIn(8) ? lane.program.createCLKernel("add") : lane.add;
        try {
            synchronized (kernel) {
                queue.put1DRangeKernel(kernel.setArg(0, target).setArg(1, amount), first, items, 1);
            }
            for (int i = start + first; i < start + first + items; i++) {
                model.bytes[i] += (byte) amount;
            }
        } finally {
            releaseUnless(lane.add, kernel);
        }
    }

    private void releaseUnless(CLKernel shared, CLKernel kernel) {
        if (!kernel.equals(shared)) {
            new Fate(lane.fate).release(kernel);
        }
    }

    private void throughAnImage() {
        int width = dice.upTo(4);
        int height = dice.upTo(4);
        ByteBuffer pixels = dice.direct(4 * width * height);
        CLImage2d<ByteBuffer> image = lane.context.createImage2d(pixels, width, height, RGBA);
        try {
            CLEventList done = new CLEventList(1);
            queue.putCopyBufferToImage(buffer, image, 0, 0, 0, width, height).putReadImage(image, false, done);
            actor.checkLater(done, model.expectLater(0, pixels));
        } finally {
            new Fate(lane.fate).release(image);
        }
    }

    private void fill() {
        byte[] pattern = dice.bytes(1);
        queue.putFillBuffer(buffer, ByteBuffer.wrap(pattern), offset, length);
        Arrays.fill(model.bytes, offset, offset + length, pattern[0]);
    }

    /** Holds the queue up, for every thread, while the command's host buffer may be collected. */
    private void behindAGate() {
        CLUserEvent gate = CLUserEvent.create(lane.context);
        try {
            writeFromGarbage(new CLEventList(gate));
            if (dice.oneIn(500)) {
                System.gc();
            }
        } finally {
            actor.disposeOf(new CLEventList(gate.setComplete()));
        }
    }
}
