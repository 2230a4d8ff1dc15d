package org.bridj;

/**
 * A C struct. Its members are the public getters and fields that carry {@link org.bridj.ann.Field}. A getter reads the
 * memory through {@link #io}; a field is a copy, which {@link BridJ#readFromNative} and {@link BridJ#writeToNative}
 * bring into step.
 */
public abstract class StructObject extends NativeObject {
    protected StructIO io = StructIO.getInstance(getClass());

    /** A struct in zeroed memory of its own. */
    protected StructObject() {
        this(null);
    }

    /** A view of the struct at a pointer, or if that is null, a new one. */
    @SuppressWarnings("unchecked") // The description is that of this very class.
    protected StructObject(Pointer<? extends StructObject> peer, Object... typeArguments) {
        this.peer = peer != null ? peer : (Pointer<? extends StructObject>) io.allocate();
        io.readFieldsFromNative(this);
    }

    /** Where a member lies, in bytes from the start. */
    public static long offsetOfField(StructObject struct, String name) {
        for (StructMember member : struct.io.layout.members) {
            if (member.name.equals(name)) {
                return member.offset;
            }
        }
        throw new NoSuchFieldError(name);
    }

    final StructObject copy() {
        Pointer<?> memory = io.allocate().order(peer.order());
        peer.copyBytesTo(memory, io.layout.size);
        return (StructObject) memory.get();
    }

    /** Whether the other is of the same class, with the same bytes in each member. */
    @Override
    @SuppressWarnings("EqualsHashCode") // Memory changes behind Java's back, so a struct hashes by identity.
    public boolean equals(Object other) {
        return other instanceof StructObject && ((StructObject) other).io == io && io.equal(this, (StructObject) other);
    }

    @Override
    public String toString() {
        return io.describe(this);
    }
}
