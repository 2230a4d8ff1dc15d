package org.ferrocl.bench.work;

import java.nio.IntBuffer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ferrocl.bench.binding.Binding;
import org.ferrocl.bench.binding.Block;
import org.ferrocl.bench.binding.Natives;

/** Work whose cost is that of the calls, and not of the data. */
final class Calls {
    private Calls() {}

    static Task queuedWrites(Binding binding, int size, int count) {
        Block block = binding.block(size, 0);
        return Transfers.upload(block, () -> {
            for (int i = 0; i < count; i++) {
                block.write(false);
            }
            binding.finish();
        });
    }

    static Task scatteredWrites(Binding binding, int size, int count) {
        Block[] blocks =
                Stream.generate(() -> binding.block(size, 0)).limit(count).toArray(Block[]::new);
        Task last = Transfers.upload(blocks[count - 1], () -> {
            for (Block block : blocks) {
                block.write(false);
            }
            binding.finish();
        });
        return new Task(last.run(), last.check(), () -> Stream.of(blocks).forEach(Block::release));
    }

    static Task event(Binding binding, int size) {
        Block block = binding.block(size, 0);
        return Transfers.upload(block, block::writeAndAwait);
    }

    static Task callbacks(Binding binding, int size, int count) {
        Block block = binding.block(size, 0);
        Runnable writes = () -> {
            for (int i = 0; i < count; i++) {
                block.writeAndNotify();
            }
            binding.finish();
        };
        return Transfers.upload(block, () -> notified(binding, count, writes));
    }

    static Task lateCallback(Binding binding, int size) {
        return direct(binding, size, natives -> {
            Runnable listen = natives::listen;
            return () -> notified(binding, 1, listen);
        });
    }

    /** Runs the calls, and waits until that many more callbacks have run. */
    private static void notified(Binding binding, int count, Runnable calls) {
        long due = binding.notified.get() + count;
        calls.run();
        while (binding.notified.get() < due) {
            Thread.yield();
        }
    }

    static Task map(Binding binding, int size) {
        Block block = binding.block(size, 0);
        Pattern.DATA.fill(block.host());
        block.write(true);
        int first = block.host().getInt(0);
        return asking(block::peek, answer -> answer == first, () -> {
            binding.finish();
            block.release();
        });
    }

    static Task elements(Binding binding, int size) {
        Block block = binding.block(size, 0);
        Pattern.DATA.fill(block.host());
        IntBuffer ints = block.host().asIntBuffer();
        int sum = IntStream.range(0, ints.capacity()).map(ints::get).sum();
        return asking(block::sum, answer -> answer == sum, block::release);
    }

    static Task query(Binding binding) {
        return asking(binding::computeUnits, answer -> answer > 0, () -> {});
    }

    static Task eventStatus(Binding binding, int size) {
        Natives natives = binding.natives(size);
        return asking(natives::eventStatus, status -> status == 0, natives::release);
    }

    /** As {@link #creation}, for one of the binding's natives. */
    static Task direct(Binding binding, int size, Function<Natives, Runnable> call) {
        Natives natives = binding.natives(size);
        return new Task(call.apply(natives), () -> true, natives::release);
    }

    /** Work that throws if it fails, and leaves nothing to check. */
    static Task creation(Runnable createAndRelease) {
        return new Task(createAndRelease, () -> true, () -> {});
    }

    /** Keeps the answer, so that the compiler cannot drop the question. */
    private static Task asking(IntSupplier question, IntPredicate isRight, Runnable release) {
        int[] answer = new int[1];
        return new Task(() -> answer[0] = question.getAsInt(), () -> isRight.test(answer[0]), release);
    }
}
