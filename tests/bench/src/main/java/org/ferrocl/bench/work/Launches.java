package org.ferrocl.bench.work;

import java.nio.IntBuffer;
import java.util.stream.IntStream;
import org.ferrocl.bench.binding.Binding;
import org.ferrocl.bench.binding.Block;

/** Work that runs the kernel. */
public final class Launches {
    public static final String SOURCE = """
            kernel void blend(global uint *out, global const uint *x, global const uint *y, uint a, uint b, float c) {
                size_t i = get_global_id(0);
                out[i] = x[i] * a + y[i] * b + (uint) c;
            }
            """;

    private static final int A = 2;
    private static final int B = 3;
    private static final int C = 7;

    private Launches() {}

    /** Queues launches, each after setting six arguments or not, and waits for them. */
    static Task batch(Binding binding, int size, int count, boolean setsArguments) {
        Block out = binding.block(size, 0);
        Block x = binding.block(size, 0);
        Block y = binding.block(size, 0);
        binding.setArguments(out, x, y, A, B, C);
        Runnable launches = () -> {
            for (int i = 0; i < count; i++) {
                binding.launch(size / 4);
            }
            binding.finish();
        };
        Runnable argumentsAndLaunches = () -> {
            for (int i = 0; i < count; i++) {
                binding.setArguments(out, x, y, A, B, C);
                binding.launch(size / 4);
            }
            binding.finish();
        };
        Runnable run = setsArguments ? argumentsAndLaunches : launches;
        Runnable whole = () -> {
            count(x).write(true);
            count(y).write(true);
            run.run();
            out.read();
        };
        return new Task(run, () -> blends(out, whole), () -> {
            out.release();
            x.release();
            y.release();
        });
    }

    /** Uploads, runs the kernel in place, and downloads. */
    static Task job(Binding binding, int size) {
        Block block = count(binding.block(size, 0));
        Runnable run = () -> {
            block.write(false);
            binding.setArguments(block, block, block, A, B, C);
            binding.launch(size / 4);
            block.read();
        };
        return new Task(run, () -> blends(count(block), run), block::release);
    }

    private static Block count(Block block) {
        IntBuffer ints = block.host().asIntBuffer();
        for (int i = 0; i < ints.capacity(); i++) {
            ints.put(i, i);
        }
        return block;
    }

    private static boolean blends(Block out, Runnable run) {
        run.run();
        IntBuffer ints = out.host().asIntBuffer();
        return IntStream.range(0, ints.capacity()).allMatch(i -> ints.get(i) == i * (A + B) + C);
    }
}
