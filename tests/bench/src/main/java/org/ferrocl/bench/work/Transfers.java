package org.ferrocl.bench.work;

import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.ferrocl.bench.binding.Binding;
import org.ferrocl.bench.binding.Block;
import org.ferrocl.bench.binding.Mirror;

/** Work that moves data. */
final class Transfers {
    private Transfers() {}

    static Task write(Binding binding, int size) {
        Block block = binding.block(size, 0);
        return upload(block, () -> block.write(true));
    }

    static Task read(Binding binding, int size) {
        Block block = binding.block(size, 0);
        Pattern.NOISE.fill(block.host());
        block.write(true);
        return new Task(block::read, () -> returns(block, () -> block.write(true)), block::release);
    }

    static Task roundTrip(Binding binding, int size) {
        return roundTrip(binding.block(size, 0));
    }

    static Task odd(Binding binding, int size) {
        return roundTrip(binding.block(size - 13, 3));
    }

    static Task image(Binding binding, int size) {
        return roundTrip(binding.image(side(size / 4)));
    }

    private static Task roundTrip(Mirror mirror) {
        Pattern.NOISE.fill(mirror.host());
        Runnable run = () -> {
            mirror.write(true);
            mirror.read();
        };
        return new Task(run, () -> returns(mirror, () -> mirror.write(true)), mirror::release);
    }

    static Task rectangle(Binding binding, int size) {
        Block block = binding.block(size, 0);
        int side = side(size);
        Block.Window window = new Block.Window(1, 1, side - 3, side - 1, side);
        Runnable run = () -> {
            block.write(window);
            block.read(window);
        };
        return new Task(run, () -> returns(block, window), block::release);
    }

    static Task array(Binding binding, int size) {
        Block block = binding.block(size, 0);
        int[] array = new int[size / 4];
        Runnable run = () -> {
            block.write(array);
            block.read(array);
        };
        return new Task(run, () -> returns(block, array), block::release);
    }

    /** The life of a new buffer, after its memory was filled: that many round trips, and its release. */
    static Task shortLived(Binding binding, int size, int roundTrips) {
        Block[] fresh = new Block[1];
        Runnable before = () -> {
            fresh[0] = binding.block(size, 0);
            Pattern.NOISE.fill(fresh[0].host());
        };
        Runnable run = () -> {
            for (int i = 0; i < roundTrips; i++) {
                fresh[0].write(true);
                fresh[0].read();
            }
            fresh[0].release();
        };
        return new Task(before, run, () -> returnsOnce(binding.block(size, 0)), () -> {});
    }

    /** Times something that writes the block, and has finished doing so when it returns. */
    static Task upload(Block block, Runnable write) {
        Pattern.NOISE.fill(block.host());
        return new Task(write, () -> returns(block, write), block::release);
    }

    private static boolean returnsOnce(Block block) {
        boolean returns = returns(block, () -> block.write(true));
        block.release();
        return returns;
    }

    private static boolean returns(Mirror mirror, Runnable write) {
        ByteBuffer host = mirror.host();
        Pattern.DATA.fill(host);
        write.run();
        Pattern.NOISE.fill(host);
        mirror.read();
        return Pattern.DATA.fills(host, 0, host.capacity());
    }

    private static boolean returns(Block block, Block.Window window) {
        ByteBuffer host = block.host();
        Pattern.DATA.fill(host);
        block.write(window);
        Pattern.NOISE.fill(host);
        block.read(window);
        return IntStream.range(window.y(), window.y() + window.height())
                .map(row -> row * window.pitch() + window.x())
                .allMatch(start -> Pattern.DATA.fills(host, start, start + window.width())
                        && Pattern.NOISE.fills(host, start - window.x(), start));
    }

    private static boolean returns(Block block, int[] array) {
        ByteBuffer host = block.host();
        Pattern.DATA.fill(host);
        host.asIntBuffer().get(array);
        block.write(array);
        Pattern.NOISE.fill(host);
        host.asIntBuffer().get(array);
        block.read(array);
        host.asIntBuffer().put(array);
        return Pattern.DATA.fills(host, 0, host.capacity());
    }

    private static int side(int area) {
        return (int) Math.sqrt(area);
    }
}
