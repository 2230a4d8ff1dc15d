package org.ferrocl.safety;

import static org.ferrocl.safety.Bytes.noise;
import static org.ferrocl.safety.Bytes.zeros;
import static org.ferrocl.safety.Route.PAGE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLException;
import com.jogamp.opencl.CLKernel;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLUserEvent;
import com.jogamp.opencl.llb.CL;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.ferrocl.testing.Eventually;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Host memory stays for as long as the driver uses it, and no longer. */
class HostLifetimeTest extends OnDevice {
    /** Above the sizes that a driver or FerroCL copies at once. */
    private static final int SIZE = 64 * PAGE;

    @ParameterizedTest
    @EnumSource
    void aPendingWriteHoldsItsHostBuffer(Route route) {
        CLUserEvent gate = CLUserEvent.create(context);
        CLMemory<?> memory = route.create(context, SIZE);
        Reference<?> host = dropped(
                noise(SIZE), it -> route.write(queue, memory.cloneWith(it), false, new CLEventList(gate), null));

        assertSurvives(host);
        gate.setComplete();
        queue.finish();

        assertEquals(noise(SIZE), route.contents(queue, memory, SIZE));
        Eventually.collected(host);
    }

    @ParameterizedTest
    @EnumSource
    void aPendingReadHoldsItsHostBufferAfterRelease(Route route) {
        CLUserEvent gate = CLUserEvent.create(context);
        CLMemory<?> memory = route.create(context, SIZE);
        Reference<?> host =
                dropped(zeros(SIZE), it -> route.read(queue, memory.cloneWith(it), false, new CLEventList(gate), null));

        memory.release();
        assertSurvives(host);
        gate.setComplete();
        queue.finish();

        Eventually.collected(host);
    }

    @Test
    void aPendingWriteOutlivesItsContext() {
        CLUserEvent gate = CLUserEvent.create(context);
        CLEventList done = new CLEventList(1);
        Reference<?> host = dropped(
                noise(SIZE),
                it -> queue.putWriteBuffer(
                        context.createBuffer(SIZE).cloneWith(it), false, new CLEventList(gate), done));

        context.release();
        assertSurvives(host);
        gate.setComplete();
        done.waitForEvents();

        Eventually.collected(host);
    }

    @ParameterizedTest
    @EnumSource(names = {"BUFFER", "IMAGE_2D", "IMAGE_3D"})
    void anObjectHoldsTheMemoryThatItUses(Route route) {
        List<CLMemory<?>> made = new ArrayList<>();
        Reference<?> host = dropped(
                noise(SIZE),
                it -> made.add(route.create(context, SIZE, it, Mem.USE_BUFFER).use(null)));

        assertSurvives(host);
        assertEquals(noise(SIZE), route.contents(queue, made.get(0), SIZE));

        made.get(0).release();
        Eventually.collected(host);
    }

    @Test
    void theLowLevelRefusesToUseAHeapArray() {
        int[] status = {0};
        try {
            context.getCL()
                    .clCreateBuffer(context.ID, CL.CL_MEM_USE_HOST_PTR, PAGE, ByteBuffer.allocate(PAGE), status, 0);
        } catch (CLException e) {
            status[0] = e.errorcode;
        }
        assertEquals(CL.CL_INVALID_HOST_PTR, status[0]);
    }

    @Forked(jdk = 25)
    void aBufferOfAClosedArenaIsRefused() throws Exception {
        Class<?> arenaType = Class.forName("java.lang.foreign.Arena");
        AutoCloseable arena = (AutoCloseable) arenaType.getMethod("ofShared").invoke(null);
        Object segment = arenaType.getMethod("allocate", long.class).invoke(arena, PAGE);
        ByteBuffer host = (ByteBuffer) Class.forName("java.lang.foreign.MemorySegment")
                .getMethod("asByteBuffer")
                .invoke(segment);
        Map<Route, CLMemory<?>> twins = new LinkedHashMap<>();
        for (Route route : Route.values()) {
            twins.put(route, route.create(context, PAGE).cloneWith(host.asIntBuffer()));
            route.write(queue, twins.get(route), true, null, null);
        }
        CLBuffer<ByteBuffer> inArena = context.createBuffer(host, Mem.USE_BUFFER);
        CLKernel kernel = kernel("k").putArg(inArena);

        arena.close();

        twins.forEach((route, twin) -> {
            refused(() -> route.write(queue, twin, true, null, null), "arena is closed");
            refused(() -> route.read(queue, twin, true, null, null), "arena is closed");
            refused(() -> route.create(context, PAGE, host, Mem.COPY_BUFFER), "arena is closed");
        });
        refused(() -> Route.BUFFER.contents(queue, inArena, PAGE), "arena is closed");
        refused(() -> queue.putTask(kernel), "arena is closed");
    }

    /** Leaves no reference to the buffer in the test's frame. */
    private static Reference<?> dropped(ByteBuffer host, Consumer<ByteBuffer> use) {
        use.accept(host);
        return new WeakReference<>(host);
    }

    private static void assertSurvives(Reference<?> host) {
        System.gc();
        assertFalse(host.refersTo(null), "the host buffer was collected while the driver uses it");
    }
}
