package org.ferrocl.transfers;

import static org.ferrocl.transfers.Rig.check;

import com.jogamp.opencl.CLBuffer;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import org.ferrocl.Diagnostics;
import org.ferrocl.NativeMemory;

/** Frees reused host memory behind the library's back, and goes on with new memory at the same address. */
public final class FreedByHand {
    /** The C library maps a block of this size anew each time, mostly where the last one was. */
    private static final int SIZE = 33 * Rig.MIB;

    private static final int MAX_ROUNDS = 20;

    private FreedByHand() {}

    /** The property {@code kind} is {@code cleaner}, {@code arena} or {@code native}. */
    public static void main(String[] arguments) throws Exception {
        String kind = System.getProperty("kind");
        Set<Long> addresses = new HashSet<>();
        try (Rig rig = new Rig()) {
            CLBuffer<?> device = rig.context.createBuffer(SIZE);
            for (int round = 0; round == addresses.size(); round++) {
                check(round < MAX_ROUNDS, "an address comes again");
                Block block = kind.equals("cleaner") ? cleaned() : kind.equals("arena") ? inArena() : ofOurOwn();
                addresses.add(NativeMemory.address(block.memory));
                CLBuffer<ByteBuffer> buffer = device.cloneWith(block.memory);
                rig.checkBothWays(buffer, round);
                rig.checkBothWays(rig.reuse(buffer), round + MAX_ROUNDS);
                check(Diagnostics.pins() == (kind.equals("arena") ? 0 : 1), "only foreseeable memory is pinned");
                block.free.close();
                check(Diagnostics.pins() == 0, "freed memory is not pinned");
            }
        }
    }

    private static Block cleaned() {
        ByteBuffer memory = Rig.direct(SIZE);
        return new Block(memory, () -> clean(memory));
    }

    static void clean(ByteBuffer memory) throws ReflectiveOperationException {
        if (System.getProperty("java.version").startsWith("1.8")) {
            Object cleaner = Class.forName("sun.nio.ch.DirectBuffer")
                    .getMethod("cleaner")
                    .invoke(memory);
            cleaner.getClass().getMethod("clean").invoke(cleaner);
        } else {
            Class<?> unsafe = Class.forName("sun.misc.Unsafe");
            Field instance = unsafe.getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            unsafe.getMethod("invokeCleaner", ByteBuffer.class).invoke(instance.get(null), memory);
        }
    }

    private static Block inArena() throws ReflectiveOperationException {
        Class<?> arenas = Class.forName("java.lang.foreign.Arena");
        Object arena = arenas.getMethod("ofConfined").invoke(null);
        Object segment = arenas.getMethod("allocate", long.class).invoke(arena, (long) SIZE);
        Method asByteBuffer = Class.forName("java.lang.foreign.MemorySegment").getMethod("asByteBuffer");
        return new Block((ByteBuffer) asByteBuffer.invoke(segment), (AutoCloseable) arena);
    }

    private static Block ofOurOwn() {
        long address = NativeMemory.allocate(SIZE);
        return new Block(NativeMemory.wrap(address, SIZE, null), () -> NativeMemory.free(address));
    }

    private static final class Block {
        final ByteBuffer memory;
        final AutoCloseable free;

        Block(ByteBuffer memory, AutoCloseable free) {
            this.memory = memory;
            this.free = free;
        }
    }
}
