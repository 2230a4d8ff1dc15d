package org.ferrocl.javacl.differential;

import static com.nativelibs4java.opencl.CLMem.Usage.InputOutput;
import static org.ferrocl.javacl.differential.Transcript.text;
import static org.ferrocl.javacl.differential.Transcript.value;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLMem;
import com.nativelibs4java.opencl.CLMem.MapFlags;
import com.nativelibs4java.opencl.CLQueue;
import com.nativelibs4java.util.NIOUtils;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.bridj.Pointer;

/** Random operations on buffers of every element type, each followed by the buffer's bytes. */
record BufferTour(CLContext context, CLQueue queue, Random random) {
    private static final int LENGTH = 24;
    private static final int OPERATIONS = 13;

    void run() {
        for (Class<?> type : List.of(
                Byte.class, Short.class, Character.class, Integer.class, Long.class, Float.class, Double.class)) {
            walk(type);
        }
        creation();
    }

    private <T> void walk(Class<T> type) {
        CLBuffer<T> buffer = context.createBuffer(InputOutput, noise(type, LENGTH));
        for (int step = 0; step < 5 * OPERATIONS; step++) {
            int operation = random.nextInt(OPERATIONS);
            value(
                    type.getSimpleName() + " operation " + operation,
                    () -> text(apply(operation, buffer)) + hex(buffer.read(queue)));
        }
    }

    private <T> Object apply(int operation, CLBuffer<T> buffer) {
        int offset = random.nextInt(LENGTH);
        int length = 1 + random.nextInt(LENGTH - offset);
        int to = random.nextInt(LENGTH - length + 1);
        int size = buffer.getElementSize();
        boolean blocking = random.nextBoolean();
        Pointer<T> host = noise(buffer.getElementClass(), length + random.nextInt(LENGTH));
        Buffer nio = host.getBuffer();
        nio.position(random.nextInt(length));
        CLBuffer<T> other = context.createBuffer(InputOutput, noise(buffer.getElementClass(), LENGTH));
        Object event =
                switch (operation) {
                    case 0 -> buffer.write(queue, host, blocking);
                    case 1 -> buffer.write(queue, offset, length, host, blocking);
                    case 2 -> buffer.write(queue, offset, length, nio, blocking);
                    case 3 -> buffer.writeBytes(queue, offset, length, host, blocking);
                    case 4 -> buffer.read(queue, host, blocking);
                    case 5 -> buffer.read(queue, offset, length, host, blocking);
                    case 6 -> buffer.read(queue, nio, blocking);
                    case 7 -> buffer.fillBuffer(queue, host, 1, offset, length);
                    case 8 -> other.copyTo(queue, offset, length, buffer, to);
                    case 9 -> other.copyElementsTo(queue, buffer, offset, to, length);
                    case 10 -> other.copyBytesTo(queue, buffer, offset, (long) to * size, length);
                    case 11 -> other.copyTo(queue, (CLMem) buffer);
                    default -> {
                        Pointer<T> mapped = buffer.map(queue, MapFlags.ReadWrite, offset, length);
                        host.copyTo(mapped, length);
                        yield mapped.getValidElements() + " " + buffer.unmap(queue, mapped);
                    }
                };
        queue.finish();
        return event + " " + nio.position() + " " + hex(host);
    }

    private <T> Pointer<T> noise(Class<T> type, int length) {
        Pointer<T> pointer = Pointer.allocateArray(type, length);
        byte[] bytes = new byte[(int) pointer.getValidBytes()];
        random.nextBytes(bytes);
        pointer.setBytes(bytes);
        return pointer;
    }

    private static String hex(Pointer<?> pointer) {
        return HexFormat.of().formatHex(pointer.getBytes());
    }

    private void creation() {
        Pointer<Integer> ints = noise(Integer.class, 64);
        CLBuffer<Integer> buffer = context.createIntBuffer(InputOutput, ints, false);
        value("empty", () -> context.createIntBuffer(InputOutput, 0));
        value("too large", () -> context.createIntBuffer(InputOutput, 1L << 45));
        value("no element type", () -> context.createBuffer(InputOutput, String.class, 3));
        value("other byte order", () -> context.createIntBuffer(InputOutput, ints.order(ByteOrder.BIG_ENDIAN)));
        value(
                "bytes in the other order",
                () -> context.createByteBuffer(InputOutput, ByteBuffer.allocateDirect(8), true)
                        .getByteCount());
        value(
                "bytes from ints",
                () -> context.createByteBuffer(InputOutput, NIOUtils.directInts(3, null), true)
                        .getElementCount());
        for (boolean copy : new boolean[] {true, false}) {
            IntBuffer heap = IntBuffer.wrap(new int[] {1, 2, 3, 4}).position(1).limit(3);
            value(
                    "from the heap",
                    () -> context.createIntBuffer(InputOutput, heap, copy)
                            .read(queue)
                            .getInts());
        }
        value("sub-buffer", () -> hex(buffer.createSubBuffer(InputOutput, 32, 4).read(queue)));
        value("misaligned sub-buffer", () -> buffer.createSubBuffer(InputOutput, 1, 2));
        value("negative length", () -> {
            Pointer<Integer> out = Pointer.allocateInts(4);
            buffer.read(queue, 2, -1, out, true);
            return out.getInts();
        });
        value("empty write", () -> buffer.write(queue, 0, 0, ints, false));
        value("read past the end", () -> buffer.read(queue, 63, 2, ints, true));
        value("null pointer", () -> buffer.read(queue, (Pointer<Integer>) null, true));
        value("copy past the end", () -> buffer.copyTo(queue, 63, 2, buffer.emptyClone(InputOutput), 0));
        value("map far past the end", () -> buffer.map(queue, MapFlags.Read, 400, 4));
        value("unmap of other memory", () -> buffer.unmap(queue, Pointer.allocateInts(2)));
    }
}
