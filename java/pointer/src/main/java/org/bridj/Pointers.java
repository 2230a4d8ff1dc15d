package org.bridj;

import java.lang.reflect.Type;
import java.nio.Buffer;
import java.nio.ByteOrder;

/** Makes pointers: to new memory, to an address or a buffer, or from an address stored in memory. */
final class Pointers {
    private Pointers() {}

    /** A pointer of the class that suits its memory and its type, which may be null. */
    static <T> Pointer<T> of(Span span, PointerIO<T> io, Span slot) {
        return io == null ? ofAnyType(span, null, slot) : io.pointer(span, slot);
    }

    static <T> Pointer<T> ofAnyType(Span span, PointerIO<T> io, Span slot) {
        Block.Kind kind = span.block.kind;
        if (kind == Block.Kind.NEAR) {
            return new NearPointer<>(span, io, slot);
        }
        return kind == Block.Kind.WIDE ? new WidePointer<>(span, io, slot) : new Pointer<>(span, io, slot);
    }

    /** Returns null for 0 bytes, as BridJ does. */
    static <T> Pointer<T> allocate(PointerIO<T> io, long bytes, int alignment, Pointer.Releaser releaser) {
        if (bytes < 0) {
            throw new IllegalArgumentException("Cannot allocate a negative amount of memory: " + bytes + " bytes");
        }
        if (bytes >= Backing.UNBOUNDED) {
            throw new OutOfMemoryError("Cannot allocate " + bytes + " bytes");
        }
        if (bytes == 0) {
            return null;
        }
        // Like malloc, the heap aligns for every scalar. Only a wider alignment costs padding.
        long wanted = alignment > 1 || io == null ? alignment : io.getTargetAlignment();
        boolean given = wanted < 1 || Long.BYTES % wanted == 0;
        return first(Span.of(HeldBlock.allocate(bytes, given ? 1 : (int) wanted)), io, releaser);
    }

    /** A dense array, each of whose elements is a pointer to a row. */
    static <T> Pointer<T> allocateMatrix(PointerIO<?> elements, long... dimensions) {
        for (long dimension : dimensions) {
            if (dimension < 0) {
                throw new IllegalArgumentException("Cannot allocate an array with a dimension of " + dimension);
            }
        }
        @SuppressWarnings("unchecked") // The caller knows how many dimensions it has given.
        PointerIO<T> rows = (PointerIO<T>) PointerIO.getArrayInstance(elements, dimensions, 0);
        return Pointer.allocateArray(rows, dimensions[0]);
    }

    static <T> PointerIO<T> storable(Type type) {
        PointerIO<T> io = PointerIO.getInstance(type);
        if (io == null) {
            throw new UnsupportedOperationException("Cannot allocate memory for type " + Types.name(type));
        }
        return io;
    }

    static <T> Pointer<T> at(long address, long size, PointerIO<T> io, Pointer.Releaser releaser) {
        Span span = Span.of(new ForeignBlock(address));
        return first(size < Backing.UNBOUNDED ? span.limit(size) : span, io, releaser);
    }

    static <T> Pointer<T> into(Buffer direct, PointerIO<T> io, ByteOrder order) {
        return direct.capacity() == 0
                ? null
                : first(Span.of(HeldBlock.of(direct)).order(order), io, null);
    }

    private static <T> Pointer<T> first(Span span, PointerIO<T> io, Pointer.Releaser releaser) {
        Pointer<T> pointer = of(span, io, null);
        span.block.first = pointer;
        if (releaser != null) {
            addReleaser(pointer, releaser);
        }
        return pointer;
    }

    static void addReleaser(Pointer<?> pointer, Pointer.Releaser releaser) {
        try (Lease lease = pointer.span.block.lease()) {
            lease.backing.cleanup().add(releaser, pointer);
        }
    }

    /** Stores the target's address, and keeps the target alive for as long as it stays there. */
    static void store(Span span, long at, Pointer<?> target) {
        long offset = span.locate(at, Pointer.SIZE);
        Access.storeLong(span, offset, Pointer.getPeer(target));
        try (Lease lease = span.block.lease()) {
            lease.backing.setReferent(offset, target == null ? null : target.span);
        }
    }

    /** A pointer that {@link #store} put there still has the bounds and the lifetime of its block. */
    static <T> Pointer<T> load(Span span, long at, PointerIO<T> io) {
        long offset = span.locate(at, Pointer.SIZE);
        long address = Access.loadLong(span, offset);
        if (address == 0) {
            return null;
        }
        Span target;
        try (Lease lease = span.block.lease()) {
            target = lease.backing.referent(offset);
        }
        if (target == null || target.address() != address) {
            target = Span.of(new ForeignBlock(address));
        }
        return of(target.unsized().order(span.order()), io, span.offset(at));
    }
}
