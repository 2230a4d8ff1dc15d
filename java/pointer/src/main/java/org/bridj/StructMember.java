package org.bridj;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import org.bridj.ann.Alignment;
import org.bridj.ann.Array;
import org.bridj.ann.Bits;
import org.bridj.ann.Ptr;

/** One member of a struct, as its getter or its Java field declares it. */
final class StructMember {
    final String name;
    final int number;
    final int unionWith;
    final Type type;

    /** The type in memory of the value, or of an array's elements. */
    final PointerIO<Object> io;

    final boolean isArray;
    final long size;
    final long alignment;

    /** Set once, by the layout. */
    long offset;

    private final Member declaration;

    <D extends AnnotatedElement & Member> StructMember(D declaration, Type type) {
        this.declaration = declaration;
        this.type = type;
        name = declaration.getName();
        number = declaration.getAnnotation(org.bridj.ann.Field.class).value();
        unionWith = declaration.getAnnotation(org.bridj.ann.Field.class).unionWith();
        if (declaration.isAnnotationPresent(Bits.class)) {
            throw refusal("is a bit field, which OpenCL C does not have");
        }
        Array array = declaration.getAnnotation(Array.class);
        isArray = array != null;
        if (isArray && Types.raw(type) != Pointer.class) {
            throw refusal("is an @Array, so its type must be a Pointer to the elements");
        }
        io = PointerIO.getInstance(isArray ? Types.argument(type) : stored(declaration, type));
        if (io == null) {
            throw refusal("has a type that memory cannot hold: " + Types.name(type));
        }
        long bytes = io.getTargetSize();
        for (long dimension : isArray ? array.value() : new long[0]) {
            bytes = Span.bytes(dimension, bytes);
        }
        size = bytes;
        Alignment stated = declaration.getAnnotation(Alignment.class);
        alignment = stated != null && stated.value() > 0 ? stated.value() : io.getTargetAlignment();
    }

    private static Type stored(AnnotatedElement declaration, Type type) {
        if (type == long.class && declaration.isAnnotationPresent(Ptr.class)) {
            return SizeT.class;
        } else if (type == long.class && declaration.isAnnotationPresent(org.bridj.ann.CLong.class)) {
            return CLong.class;
        }
        return type == char.class ? short.class : type;
    }

    private UnsupportedOperationException refusal(String reason) {
        return new UnsupportedOperationException(this + " " + reason);
    }

    /** The value in memory, as the member's Java type. Arrays and structs are views. */
    Object read(Pointer<?> struct) {
        if (isArray) {
            return struct.offset(offset).as(io).validBytes(size);
        }
        Object value = io.get(struct, offset);
        if (type == char.class) {
            return (char) (short) value;
        }
        return type == long.class ? ((Number) value).longValue() : value;
    }

    void write(Pointer<?> struct, Object value) {
        if (isArray) {
            ((Pointer<?>) value).copyBytesAtOffsetTo(0, struct, offset, size);
        } else if (type == char.class) {
            struct.setShortAtOffset(offset, (short) (char) value);
        } else if (type == long.class) {
            Access.storeIntegral(struct.span, struct.span.locate(offset, size), (int) size, (long) value);
        } else {
            io.set(struct, offset, value);
        }
    }

    void readField(StructObject struct) {
        if (declaration instanceof Field) {
            try {
                ((Field) declaration).set(struct, read(struct.peer));
            } catch (IllegalAccessException e) {
                throw new IllegalStateException("Cannot set " + this, e);
            }
        }
    }

    /** A null array, struct or number leaves the memory as it is. */
    void writeField(StructObject struct) {
        if (declaration instanceof Field) {
            Object value = javaValue(struct);
            if (value instanceof StructObject) {
                BridJ.writeToNative((StructObject) value);
            }
            if (value != null || (!isArray && Pointer.class.isAssignableFrom(Types.raw(type)))) {
                write(struct.peer, value);
            }
        }
    }

    /** What the program sees in the field, or gets from the getter. */
    Object javaValue(StructObject struct) {
        try {
            return declaration instanceof Field
                    ? ((Field) declaration).get(struct)
                    : ((Method) declaration).invoke(struct);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot get " + this, e);
        }
    }

    @Override
    public String toString() {
        return declaration.getDeclaringClass().getName() + "." + name;
    }
}
