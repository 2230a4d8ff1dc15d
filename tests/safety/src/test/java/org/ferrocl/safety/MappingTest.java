package org.ferrocl.safety;

import static org.ferrocl.safety.Bytes.noise;
import static org.ferrocl.safety.Route.PAGE;
import static org.ferrocl.safety.Route.RGBA;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLImage2d;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLMemory.Mem;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A mapping shows the object's memory, and never memory that has been freed. */
class MappingTest extends OnDevice {
    @ParameterizedTest
    @EnumSource(names = "RECT.*", mode = EnumSource.Mode.MATCH_NONE)
    void aMappingIsReadWrittenAndUnmappedFromAnyPosition(Route route) {
        CLMemory<?> memory = route.create(context, PAGE);
        route.write(queue, memory, noise(PAGE));

        ByteBuffer mapping = route.map(queue, memory, CLMemory.Map.READ_WRITE);
        assertEquals(noise(PAGE).slice(0, 64), mapping.slice(0, 64));
        mapping.put((byte) 1).put((byte) 2);
        queue.putUnmapMemory(memory, mapping);

        assertEquals(noise(PAGE).put(0, new byte[] {1, 2}), route.contents(queue, memory, PAGE));
        assertTrue(mapping.capacity() >= PAGE, "working programs read a mapping after they unmap it");
        refused(() -> queue.putUnmapMemory(memory, mapping), "still open");
    }

    @ParameterizedTest
    @EnumSource(names = "RECT.*", mode = EnumSource.Mode.MATCH_NONE)
    void releaseEmptiesMappings(Route route) {
        CLMemory<?> memory = route.create(context, PAGE);
        ByteBuffer closed = route.map(queue, memory, CLMemory.Map.READ);
        queue.putUnmapMemory(memory, closed).finish();
        ByteBuffer open = route.map(queue, memory, CLMemory.Map.READ_WRITE);

        memory.release();

        assertThrows(IndexOutOfBoundsException.class, () -> closed.get(0));
        assertThrows(IndexOutOfBoundsException.class, () -> open.clear().put(0, (byte) 1));
    }

    @Test
    void releaseOfAParentEmptiesMappings() {
        CLBuffer<?> parent = context.createBuffer(PAGE);
        ByteBuffer ofPart = queue.putMapBuffer(parent.createSubBuffer(0, 64), CLMemory.Map.READ, true);
        ByteBuffer ofOther = queue.putMapBuffer(context.createBuffer(PAGE), CLMemory.Map.READ, true);

        parent.release();
        assertEquals(List.of(0, PAGE), List.of(ofPart.capacity(), ofOther.capacity()));
        queue.release();
        context.release();
        assertEquals(0, ofOther.capacity());
    }

    @Test
    void anEmptiedMappingIsNoHostBuffer() {
        CLBuffer<?> staging = context.createBuffer(PAGE, Mem.ALLOCATE_BUFFER);
        CLImage2d<?> image =
                context.createImage2d(32, 32, RGBA).cloneWith(queue.putMapBuffer(staging, CLMemory.Map.WRITE, true));
        queue.putReadImage(image, true);

        staging.release();

        refused(() -> queue.putReadImage(image, true), "4096");
    }
}
