package org.ferrocl.compat.program;

import com.jogamp.opencl.CLBuffer;
import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLEventList;
import com.jogamp.opencl.CLImage2d;
import com.jogamp.opencl.CLImage3d;
import com.jogamp.opencl.CLImageFormat;
import com.jogamp.opencl.CLImageFormat.ChannelOrder;
import com.jogamp.opencl.CLImageFormat.ChannelType;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.CLPlatform;
import com.jogamp.opencl.CLProgram;
import com.jogamp.opencl.CLResource;
import com.jogamp.opencl.CLUserEvent;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The objects that a sequence of steps shares, and the source of the steps' random arguments. */
final class World {
    /** The size of each buffer and image. */
    static final int BYTES = 2048;

    static final String SOURCE = """
            kernel void mix_in(global int *data, int salt) {
                size_t i = get_global_id(0) + 8 * get_global_id(1) + 64 * get_global_id(2);
                data[i] = data[i] * 31 + salt + get_work_dim() + 4 * get_local_id(0) + 32 * get_local_id(1);
            }
            kernel void scalars(global long *out, short s, int i, long l, float f, double d, local int *scratch) {
                scratch[0] = i;
                out[0] = s; out[1] = scratch[0]; out[2] = l; out[3] = as_int(f); out[4] = as_long(d);
            }
            kernel void narrow(global int *out, int i, float f) { out[0] = i; out[1] = as_int(f); }
            __attribute__((reqd_work_group_size(1, 1, 1)))
            kernel void pair(global int *to, global const int *from) { to[1] += from[2]; }
            """;

    final CLPlatform platform = CLPlatform.getDefault();
    final CLContext context = CLContext.create(platform);
    final CLDevice device = context.getDevices()[0];
    final CLCommandQueue queue = device.createCommandQueue(CLCommandQueue.Mode.PROFILING_MODE);
    final CLProgram program = context.createProgram(SOURCE).build();
    final CLImageFormat format = new CLImageFormat(ChannelOrder.RGBA, ChannelType.UNSIGNED_INT16);

    private final Random random;
    private final List<ByteBuffer> hosts = new ArrayList<>();
    private final List<CLBuffer<?>> buffers = new ArrayList<>();
    private final List<CLImage2d<?>> flats = new ArrayList<>();
    private final List<CLImage3d<?>> cubes = new ArrayList<>();
    private final List<CLEventList> recorded = new ArrayList<>();
    private final List<Object> inspected = new ArrayList<>();
    private final Map<String, String> noted = new TreeMap<>();
    private final Deque<CLResource> temporary = new ArrayDeque<>();
    private final ByteBuffer readBack = direct(BYTES);
    private int turn;

    World(int seed) {
        random = new Random(seed);
        for (int i = 0; i < 2; i++) {
            buffers.add(context.createBuffer(host(), Mem.COPY_BUFFER));
            flats.add(context.createImage2d(host(), 16, 16, format, Mem.COPY_BUFFER));
            cubes.add(context.createImage3d(host(), 8, 8, 4, format, Mem.COPY_BUFFER));
        }
    }

    private Buffer host() {
        ByteBuffer bytes = bytes(BYTES);
        hosts.add(bytes);
        return anyView(bytes);
    }

    static ByteBuffer direct(int size) {
        return ByteBuffer.allocateDirect(size).order(ByteOrder.nativeOrder());
    }

    ByteBuffer bytes(int size) {
        return scramble(direct(size));
    }

    private ByteBuffer scramble(ByteBuffer buffer) {
        byte[] content = new byte[buffer.capacity()];
        random.nextBytes(content);
        return buffer.put(0, content);
    }

    Buffer anyView(ByteBuffer bytes) {
        return oneOf(
                bytes.duplicate().order(bytes.order()),
                bytes.asShortBuffer(),
                bytes.asIntBuffer(),
                bytes.asLongBuffer(),
                bytes.asFloatBuffer(),
                bytes.asDoubleBuffer());
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    long anyLong() {
        return random.nextLong();
    }

    boolean flip() {
        return random.nextBoolean();
    }

    @SafeVarargs
    final <T> T oneOf(T... choices) {
        return choices[below(choices.length)];
    }

    /** One of the two buffers, and at the next call the other. So too for images. */
    CLBuffer<?> buffer() {
        return buffers.get(turn++ % 2);
    }

    CLImage2d<?> flat() {
        return flats.get(turn++ % 2);
    }

    CLImage3d<?> cube() {
        return cubes.get(turn++ % 2);
    }

    /** A list for a command's event, which is described when the step ends. */
    CLEventList events() {
        CLEventList events = temporary(new CLEventList(1 + below(3)));
        recorded.add(events);
        return events;
    }

    /** A condition for a command: none, a marker, or a user event. */
    CLEventList after() {
        return switch (below(3)) {
            case 0 -> null;
            case 1 -> {
                CLEventList marker = events();
                queue.putMarker(marker);
                yield marker;
            }
            default -> temporary(new CLEventList(CLUserEvent.create(context).setComplete()));
        };
    }

    /** Has an object's getters written down when the step ends. */
    <T> T inspect(T object) {
        inspected.add(object);
        return object;
    }

    /** Has each entry written down by itself when the step ends, so that ours may have more of them than stock. */
    void note(Map<String, ?> entries) {
        entries.forEach((name, value) -> noted.put(name, Describe.value(value)));
    }

    /** Has a resource released when the step ends. */
    <T extends CLResource> T temporary(T resource) {
        temporary.push(resource);
        return resource;
    }

    <T extends CLResource> T made(T resource) {
        return inspect(temporary(resource));
    }

    /** The device's copy of a buffer. */
    ByteBuffer contents(CLBuffer<?> buffer) {
        ByteBuffer copy = direct((int) buffer.getCLSize());
        queue.putReadBuffer(buffer.cloneWith(copy), true);
        return copy;
    }

    void beginStep(long seed) {
        random.setSeed(seed);
        turn = below(2);
        hosts.forEach(this::scramble);
    }

    void endStep(BiConsumer<String, String> notes) {
        queue.finish();
        notes.accept("host memory", Describe.value(hosts));
        notes.accept("device memory", Describe.outcome(this::deviceDigests));
        noted.forEach(notes);
        for (CLEventList list : recorded) {
            list.forEach(inspected::add);
        }
        for (int i = 0; i < inspected.size(); i++) {
            String label = "object " + i + " ";
            Describe.properties(inspected.get(i)).forEach((name, value) -> notes.accept(label + name, value));
        }
        notes.accept(
                "release", Describe.value(temporary.stream().map(World::release).toList()));
        Stream.of(recorded, inspected, temporary, noted.keySet()).forEach(Collection::clear);
    }

    private static String release(CLResource resource) {
        return Calls.outcomeOf(resource::release) + " " + resource.isReleased();
    }

    private List<Integer> deviceDigests() {
        List<Integer> digests = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            digests.add(contents(buffers.get(i)).hashCode());
            queue.putReadImage(flats.get(i).cloneWith(readBack), true);
            digests.add(readBack.hashCode());
            queue.putReadImage(cubes.get(i).cloneWith(readBack), true);
            digests.add(readBack.hashCode());
        }
        return digests;
    }

    List<Boolean> releasedFlags() {
        return Stream.<CLResource>of(context, queue, program, buffer(), flat(), cube())
                .map(CLResource::isReleased)
                .toList();
    }
}
