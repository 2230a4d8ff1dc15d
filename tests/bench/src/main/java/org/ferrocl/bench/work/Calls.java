package org.ferrocl.bench.work;

import java.nio.IntBuffer;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.ferrocl.bench.binding.Binding;
import org.ferrocl.bench.binding.Block;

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

    static Task event(Binding binding, int size) {
        Block block = binding.block(size, 0);
        return Transfers.upload(block, block::writeAndAwait);
    }

    /** Ends when every callback has run. */
    static Task callbacks(Binding binding, int size, int count) {
        Block block = binding.block(size, 0);
        return Transfers.upload(block, () -> {
            long due = binding.notified.get() + count;
            for (int i = 0; i < count; i++) {
                block.writeAndNotify();
            }
            binding.finish();
            while (binding.notified.get() < due) {
                Thread.yield();
            }
        });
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
