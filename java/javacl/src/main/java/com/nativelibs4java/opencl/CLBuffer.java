package com.nativelibs4java.opencl;

import com.nativelibs4java.util.Pair;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import org.bridj.Pointer;
import org.bridj.PointerIO;
import org.ferrocl.Host;
import org.ferrocl.Mapping;
import org.ferrocl.Memory;
import org.ferrocl.Transfers;

/**
 * An array of elements in device memory.
 *
 * <p>Offsets and lengths count elements, except in the methods that have {@code Bytes} in their names. A negative length
 * of a read or write means as much as the shorter side holds. An NIO buffer counts from its start to its capacity,
 * whatever its position and limit; a read into one on the heap always blocks.
 *
 * @param <T> a boxed primitive type, or any other that a {@link Pointer} can point to
 */
public class CLBuffer<T> extends CLMem {
    private static final int LONGEST_PATTERN = 128;

    private final PointerIO<T> io;
    private final int elementSize;

    CLBuffer(CLContext context, Memory memory, PointerIO<T> io) {
        super(context, memory);
        this.io = io;
        elementSize = (int) io.getTargetSize();
    }

    private CLBuffer(CLBuffer<?> twin, boolean live, PointerIO<T> io) {
        super(twin, live);
        this.io = io;
        elementSize = (int) io.getTargetSize();
    }

    @Override
    CLMem standIn() {
        return new CLBuffer<>(this, false, io);
    }

    static <T> PointerIO<T> io(Class<T> elementClass) {
        PointerIO<T> io = PointerIO.getInstance(elementClass);
        if (io == null) {
            throw new IllegalArgumentException("Unknown element type: " + elementClass.getName());
        }
        return io;
    }

    /** Saturates, so that a count which would overflow fails the range check that follows. */
    static long bytes(long count, long elementSize) {
        boolean small = (count | elementSize) >>> (Integer.SIZE - 1) == 0;
        if (small || Math.abs((double) count * (double) elementSize) < 0x1p62) {
            return count * elementSize;
        }
        return count < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    private long bytes(long count) {
        return bytes(count, elementSize);
    }

    public PointerIO<T> getIO() {
        return io;
    }

    @SuppressWarnings("unchecked") // A PointerIO<T> has the target type T.
    public Class<T> getElementClass() {
        Type type = io.getTargetType();
        return (Class<T>) (type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type);
    }

    /** The bytes of one element. */
    public int getElementSize() {
        return elementSize;
    }

    public long getElementCount() {
        return byteCount / elementSize;
    }

    protected void checkBounds(long offset, long length) {
        checkBounds(offset, length, byteCount);
    }

    private void checkBounds(long offset, long length, long available) {
        long count = available / elementSize;
        if (offset < 0 || length < 0 || length > count - offset) {
            throw new IndexOutOfBoundsException(
                    length + " elements at offset " + offset + " do not lie inside a buffer of " + count);
        }
    }

    /** Host memory of this buffer's type and length, in the device's byte order. */
    public Pointer<T> allocateCompatibleMemory(CLDevice device) {
        return Pointer.allocateArray(io, getElementCount()).order(device.getByteOrder());
    }

    /** Reads the whole buffer into new memory, and blocks. */
    public Pointer<T> read(CLQueue queue, CLEvent... eventsToWaitFor) {
        return read(queue, 0, getElementCount(), eventsToWaitFor);
    }

    /** Reads into new memory of {@code length} elements, and blocks. That is null if the length is 0. */
    public Pointer<T> read(CLQueue queue, long offset, long length, CLEvent... eventsToWaitFor) {
        long count = length < 0 ? getElementCount() - offset : length;
        checkBounds(offset, count);
        if (count == 0) {
            return null;
        }
        Pointer<T> out = Pointer.allocateArray(io, count).order(context.getByteOrder());
        read(queue, offset, count, out, true, eventsToWaitFor);
        return out;
    }

    /** Reads as many elements as the shorter side holds. */
    public CLEvent read(CLQueue queue, Pointer<T> out, boolean blocking, CLEvent... eventsToWaitFor) {
        return read(queue, 0, -1, out, blocking, eventsToWaitFor);
    }

    /** Reads a range to the start of {@code out}. Unless it blocks, the data is there once the event is complete. */
    public CLEvent read(
            CLQueue queue, long offset, long length, Pointer<T> out, boolean blocking, CLEvent... eventsToWaitFor) {
        return transfer(queue, true, offset, length, out, blocking, eventsToWaitFor);
    }

    /** Reads as many elements as the shorter side holds. */
    public CLEvent read(CLQueue queue, Buffer out, boolean blocking, CLEvent... eventsToWaitFor) {
        return read(queue, 0, -1, out, blocking, eventsToWaitFor);
    }

    /** Reads a range to the start of {@code out}. */
    public CLEvent read(
            CLQueue queue, long offset, long length, Buffer out, boolean blocking, CLEvent... eventsToWaitFor) {
        return transfer(queue, true, offset, length, out, blocking, eventsToWaitFor);
    }

    /** Writes as many elements as the shorter side holds. */
    public CLEvent write(CLQueue queue, Pointer<T> in, boolean blocking, CLEvent... eventsToWaitFor) {
        return write(queue, 0, -1, in, blocking, eventsToWaitFor);
    }

    /**
     * Writes a range from the start of {@code in}. Unless it blocks, leave that unchanged until the command is
     * complete.
     */
    public CLEvent write(
            CLQueue queue, long offset, long length, Pointer<T> in, boolean blocking, CLEvent... eventsToWaitFor) {
        return transfer(queue, false, offset, length, in, blocking, eventsToWaitFor);
    }

    /** Writes as many elements as the shorter side holds. */
    public CLEvent write(CLQueue queue, Buffer in, boolean blocking, CLEvent... eventsToWaitFor) {
        return write(queue, 0, -1, in, blocking, eventsToWaitFor);
    }

    /** Writes a range from the start of {@code in}. One on the heap may be changed as soon as this returns. */
    public CLEvent write(
            CLQueue queue, long offset, long length, Buffer in, boolean blocking, CLEvent... eventsToWaitFor) {
        return transfer(queue, false, offset, length, in, blocking, eventsToWaitFor);
    }

    /** Writes bytes as they are, whatever the type and the byte order of {@code in}. */
    public CLEvent writeBytes(
            CLQueue queue, long offset, long length, Pointer<?> in, boolean blocking, CLEvent... eventsToWaitFor) {
        return transferBytes(queue, false, offset, length, host(false, in, 1), blocking, eventsToWaitFor);
    }

    /** Writes bytes as they are, from the start of {@code in}. */
    public CLEvent writeBytes(
            CLQueue queue, long offset, long length, ByteBuffer in, boolean blocking, CLEvent... eventsToWaitFor) {
        return transferBytes(queue, false, offset, length, host(false, in, 1), blocking, eventsToWaitFor);
    }

    private CLEvent transfer(
            CLQueue queue, boolean read, long offset, long length, Object memory, boolean blocking, CLEvent[] events) {
        Host host = host(read, memory, elementSize);
        long start = bytes(offset);
        long size = length < 0 ? wholeElements(shorterSide(start, host)) : bytes(length);
        return transferBytes(queue, read, start, size, host, blocking, events);
    }

    /** Rounds down, without a division for the sizes that nearly all elements have. */
    private long wholeElements(long bytes) {
        return Integer.bitCount(elementSize) == 1 ? bytes & -elementSize : bytes - bytes % elementSize;
    }

    private long shorterSide(long offset, Host host) {
        return Math.min(byteCount - offset, host.length());
    }

    private CLEvent transferBytes(
            CLQueue queue, boolean read, long offset, long length, Host host, boolean blocking, CLEvent[] events) {
        if (length == 0 && !read) {
            return null;
        }
        long size = length < 0 ? shorterSide(offset, host) : length;
        boolean wanted = !blocking && CLEvent.wanted(events);
        return CLEvent.of(
                queue,
                Transfers.transfer(
                        queue.resource(),
                        read,
                        resource(),
                        blocking,
                        offset,
                        size,
                        host,
                        0,
                        CLEvent.waits(events),
                        wanted));
    }

    /** Maps the whole buffer, and blocks. The pointer is valid until {@link #unmap}. */
    public Pointer<T> map(CLQueue queue, MapFlags flags, CLEvent... eventsToWaitFor) throws CLException.MapFailure {
        return map(queue, flags, 0, getElementCount(), eventsToWaitFor);
    }

    /** Maps a range, and blocks. The pointer is valid until {@link #unmap}. */
    public Pointer<T> map(CLQueue queue, MapFlags flags, long offset, long length, CLEvent... eventsToWaitFor)
            throws CLException.MapFailure {
        return map(queue, flags, offset, length, true, eventsToWaitFor).getFirst();
    }

    /** Maps the whole buffer. The pointer shows its data once the event is complete. */
    public Pair<Pointer<T>, CLEvent> mapLater(CLQueue queue, MapFlags flags, CLEvent... eventsToWaitFor)
            throws CLException.MapFailure {
        return mapLater(queue, flags, 0, getElementCount(), eventsToWaitFor);
    }

    /** Maps a range. The pointer shows its data once the event is complete. */
    public Pair<Pointer<T>, CLEvent> mapLater(
            CLQueue queue, MapFlags flags, long offset, long length, CLEvent... eventsToWaitFor)
            throws CLException.MapFailure {
        return map(queue, flags, offset, length, false, eventsToWaitFor);
    }

    protected Pair<Pointer<T>, CLEvent> map(
            CLQueue queue, MapFlags flags, long offset, long length, boolean blocking, CLEvent... eventsToWaitFor) {
        checkBounds(offset, length);
        boolean wanted = !blocking && CLEvent.wanted(eventsToWaitFor);
        Mapping mapping = Transfers.map(
                queue.resource(),
                resource(),
                blocking,
                flags.value(),
                bytes(offset),
                bytes(length),
                CLEvent.waits(eventsToWaitFor),
                wanted);
        return new Pair<>(MappedPointer.to(mapping, io, context.getByteOrder()), CLEvent.of(queue, mapping.event));
    }

    /** Ends a mapping, given the pointer to its start. */
    public CLEvent unmap(CLQueue queue, Pointer<T> mapped, CLEvent... eventsToWaitFor) {
        return unmap(queue, mapped.getPeer(), eventsToWaitFor);
    }

    /** Fills the buffer with copies of the pattern, whose size must be a power of two up to 128 bytes. */
    public CLEvent fillBuffer(CLQueue queue, Pointer<T> pattern, CLEvent... eventsToWaitFor) {
        return fillBuffer(queue, pattern, pattern.getValidBytes() / elementSize, 0, getElementCount(), eventsToWaitFor);
    }

    /** Fills a range with copies of the first {@code patternLength} elements of the pattern. */
    public CLEvent fillBuffer(
            CLQueue queue,
            Pointer<T> pattern,
            long patternLength,
            long offset,
            long length,
            CLEvent... eventsToWaitFor) {
        context.getPlatform().require("1.2", "fillBuffer");
        long longest = Math.min(
                        HostMemory.of(pattern, false, elementSize, context.getByteOrder())
                                .length(),
                        LONGEST_PATTERN)
                / elementSize;
        if (patternLength < 1 || patternLength > longest) {
            throw new IllegalArgumentException("The pattern's length is " + patternLength + ", but must be from 1 to "
                    + longest + ": it lies inside its pointer, and takes at most " + LONGEST_PATTERN + " bytes");
        }
        byte[] bytes = pattern.getBytes((int) bytes(patternLength));
        return CLEvent.of(
                queue,
                Transfers.fill(
                        queue.resource(),
                        resource(),
                        bytes,
                        bytes(offset),
                        bytes(length),
                        CLEvent.waits(eventsToWaitFor),
                        CLEvent.wanted(eventsToWaitFor)));
    }

    /** Copies the whole buffer to the start of one that is at least as large. */
    public CLEvent copyTo(CLQueue queue, CLMem destination, CLEvent... eventsToWaitFor) {
        return copyTo(queue, 0, getElementCount(), destination, 0, eventsToWaitFor);
    }

    /** {@code destOffset} too counts elements of this buffer's type. */
    public CLEvent copyTo(
            CLQueue queue,
            long srcOffset,
            long length,
            CLMem destination,
            long destOffset,
            CLEvent... eventsToWaitFor) {
        checkBounds(srcOffset, length);
        checkBounds(destOffset, length, destination.byteCount);
        return copy(queue, destination, bytes(srcOffset), bytes(destOffset), bytes(length), eventsToWaitFor);
    }

    /** Copies the whole buffer to the start of one that is at least as large. */
    @SuppressWarnings("rawtypes") // JavaCL's signature.
    public CLEvent copyTo(CLQueue queue, CLBuffer destination, CLEvent... eventsToWaitFor) {
        return copy(queue, destination, 0, 0, byteCount, eventsToWaitFor);
    }

    /** {@code destOffset} too counts elements of this buffer's type. */
    @SuppressWarnings("rawtypes") // JavaCL's signature.
    public CLEvent copyElementsTo(
            CLQueue queue,
            CLBuffer destination,
            long srcOffset,
            long destOffset,
            long length,
            CLEvent... eventsToWaitFor) {
        return copy(queue, destination, bytes(srcOffset), bytes(destOffset), bytes(length), eventsToWaitFor);
    }

    /** Both offsets and the length count bytes. */
    @SuppressWarnings("rawtypes") // JavaCL's signature.
    public CLEvent copyBytesTo(
            CLQueue queue,
            CLBuffer destination,
            long srcOffset,
            long destOffset,
            long length,
            CLEvent... eventsToWaitFor) {
        return copy(queue, destination, srcOffset, destOffset, length, eventsToWaitFor);
    }

    private CLEvent copy(
            CLQueue queue, CLMem destination, long srcOffset, long destOffset, long length, CLEvent[] events) {
        return CLEvent.of(
                queue,
                Transfers.copy(
                        queue.resource(),
                        resource(),
                        destination.resource(),
                        srcOffset,
                        destOffset,
                        length,
                        CLEvent.waits(events),
                        CLEvent.wanted(events)));
    }

    /** A window on this buffer. Its offset must suit {@link CLDevice#getMemBaseAddrAlign}. */
    public CLBuffer<T> createSubBuffer(Usage usage, long offset, long length) {
        context.getPlatform().require("1.1", "A sub-buffer");
        return new CLBuffer<>(context, resource().subBuffer(usage.getIntFlags(), bytes(offset), bytes(length)), io);
    }

    /** A new buffer of the same type and length. */
    public CLBuffer<T> emptyClone(Usage usage) {
        return context.createBuffer(usage, io, getElementCount());
    }

    /** The same memory as elements of another type. It stays until both wrappers are released or unreachable. */
    public <U> CLBuffer<U> as(Class<U> elementClass) {
        return new CLBuffer<>(this, true, io(elementClass));
    }

    public CLBuffer<Byte> asCLByteBuffer() {
        return as(Byte.class);
    }

    public CLBuffer<Short> asCLShortBuffer() {
        return as(Short.class);
    }

    public CLBuffer<Character> asCLCharBuffer() {
        return as(Character.class);
    }

    public CLBuffer<Integer> asCLIntBuffer() {
        return as(Integer.class);
    }

    public CLBuffer<Long> asCLLongBuffer() {
        return as(Long.class);
    }

    public CLBuffer<Float> asCLFloatBuffer() {
        return as(Float.class);
    }

    public CLBuffer<Double> asCLDoubleBuffer() {
        return as(Double.class);
    }
}
