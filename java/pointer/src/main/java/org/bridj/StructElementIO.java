package org.bridj;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;

/** Elements that are structs. Getting one gives a view of the memory, and setting one copies its memory. */
final class StructElementIO extends PointerIO<StructObject> {
    final StructLayout layout;

    /** The one that takes a pointer, or else the one that takes nothing; null if there is neither. */
    private final Constructor<?> constructor;

    StructElementIO(Class<?> type, StructLayout layout) {
        super(type, layout.size);
        this.layout = layout;
        constructor = constructorOf(type);
    }

    private static Constructor<?> constructorOf(Class<?> type) {
        Constructor<?> best = null;
        for (Constructor<?> candidate : type.getDeclaredConstructors()) {
            Class<?>[] parameters = candidate.getParameterTypes();
            if (parameters.length == 1 ? parameters[0] == Pointer.class : parameters.length == 0 && best == null) {
                candidate.setAccessible(true);
                best = candidate;
            }
        }
        return best;
    }

    @Override
    public long getTargetAlignment() {
        return layout.alignment;
    }

    @Override
    StructObject get(Pointer<?> pointer, long byteOffset) {
        pointer.span.locateRange(byteOffset, layout.size);
        Pointer<StructObject> peer = pointer.offset(byteOffset).as(this);
        if (constructor == null) {
            throw new UnsupportedOperationException(
                    Types.name(getTargetType()) + " needs a constructor that takes a Pointer, or nothing");
        }
        try {
            StructObject struct = (StructObject)
                    (constructor.getParameterCount() == 0 ? constructor.newInstance() : constructor.newInstance(peer));
            struct.peer = peer;
            return BridJ.readFromNative(struct);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(
                    "Cannot construct a " + Types.name(getTargetType()),
                    e instanceof InvocationTargetException ? e.getCause() : e);
        }
    }

    @Override
    void set(Pointer<?> pointer, long byteOffset, StructObject value) {
        Span from = value.peer.span;
        if (from.order().equals(pointer.order())) {
            Bytes.copy(from, 0, pointer.span, byteOffset, layout.size);
        } else {
            pointer.span.locateRange(byteOffset, layout.size);
            convert(value.copy().peer, pointer.offset(byteOffset));
        }
    }

    /** Copies value by value, between memory of different byte orders. */
    private void convert(Pointer<?> from, Pointer<?> to) {
        for (StructMember member : layout.members) {
            for (long at = member.offset; at < member.offset + member.size; at += member.io.getTargetSize()) {
                member.io.set(to, at, member.io.get(from, at));
            }
        }
    }
}
