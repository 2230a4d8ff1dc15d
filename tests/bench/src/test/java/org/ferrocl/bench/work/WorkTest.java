package org.ferrocl.bench.work;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Proxy;
import java.util.stream.Stream;
import org.ferrocl.bench.binding.Binding;
import org.ferrocl.bench.binding.Block;
import org.ferrocl.bench.binding.Mirror;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** That a figure counts only if the work was done. */
class WorkTest {
    /** More than one period of the pattern, and square as bytes and as pixels. */
    private static final int SIZE = 256 << 10;

    static Stream<Work> workOfAnyBinding() {
        return Stream.of(Work.values()).filter(work -> work != Work.START && !Work.NATIVES.contains(work));
    }

    @ParameterizedTest
    @MethodSource("workOfAnyBinding")
    void passesItsCheck(Work work) throws ReflectiveOperationException {
        assertTrue(passes(work, Trial.binding(0)));
    }

    @ParameterizedTest
    @EnumSource(
            names = {
                "WRITE",
                "READ",
                "ROUND_TRIP",
                "ODD",
                "RECTANGLE",
                "IMAGE",
                "ARRAY",
                "ONCE",
                "JOB",
                "SCATTERED_WRITE",
                "LAUNCH",
                "EVENT"
            })
    void failsItsCheckIfNothingComesBack(Work work) throws ReflectiveOperationException {
        assertFalse(passes(work, new WithoutReads(Trial.binding(0))));
    }

    private static boolean passes(Work work, Binding binding) {
        Task task = work.on(binding, SIZE);
        task.before().run();
        task.run().run();
        boolean passes = task.check().getAsBoolean();
        task.release().run();
        return passes;
    }

    private static final class WithoutReads extends Binding {
        private final Binding real;

        /** The kernel takes the real buffers, so it is given one of its own. */
        private final Block spare;

        WithoutReads(Binding real) {
            this.real = real;
            spare = real.block(SIZE, 0);
        }

        private static <T> T deaf(Class<T> type, T memory) {
            return type.cast(Proxy.newProxyInstance(
                    type.getClassLoader(),
                    new Class<?>[] {type},
                    (proxy, method, arguments) ->
                            method.getName().equals("read") ? null : method.invoke(memory, arguments)));
        }

        @Override
        public Block block(int size, int skew) {
            return deaf(Block.class, real.block(size, skew));
        }

        @Override
        public Mirror image(int side) {
            return deaf(Mirror.class, real.image(side));
        }

        @Override
        public void setArguments(Block out, Block x, Block y, int a, int b, float c) {
            real.setArguments(spare, spare, spare, a, b, c);
        }

        @Override
        public void launch(int items) {
            real.launch(items);
        }

        @Override
        public void finish() {
            real.finish();
        }

        @Override
        public void prepare(String source) {}

        @Override
        public void createAndReleaseBuffer(int size) {}

        @Override
        public void createAndReleaseKernel() {}

        @Override
        public int computeUnits() {
            return 0;
        }
    }
}
