package org.bridj;

import java.lang.reflect.Type;

/** The sizes of types, and the moves between a struct's Java fields and its memory. */
public class BridJ {
    public BridJ() {}

    /** Struct classes call this as they load. They need no registration here, and no native method is bound. */
    public static void register() {}

    public static long sizeOf(Type type) {
        // A char is a wchar_t behind a pointer, but two bytes in a struct.
        return type == char.class ? Character.BYTES : Pointers.storable(type).getTargetSize();
    }

    /** Updates a struct's Java fields from its memory. */
    public static <T extends NativeObject> T readFromNative(T object) {
        StructObject struct = (StructObject) object;
        struct.io.readFieldsFromNative(struct);
        return object;
    }

    /** Updates a struct's memory from its Java fields. */
    public static <T extends NativeObject> T writeToNative(T object) {
        StructObject struct = (StructObject) object;
        struct.io.writeFieldsToNative(struct);
        return object;
    }

    @SuppressWarnings("TypeParameterUnusedInFormals")
    public static <O extends NativeObject> O createNativeObjectFromPointer(Pointer<? super O> pointer, Type type) {
        return pointer.getNativeObject(type);
    }

    public static <O extends NativeObject> void copyNativeObjectToAddress(O object, Type type, Pointer<O> pointer) {
        pointer.setNativeObject(object, type);
    }

    /** A struct's members and their values. */
    public static String describe(NativeObject object) {
        StructObject struct = (StructObject) object;
        return struct.io.describe(struct);
    }

    /** A struct's members, with the offset and the size of each. */
    public static String describe(Type type) {
        StructLayout layout = StructIO.getInstance(type).layout;
        StringBuilder text = new StringBuilder();
        text.append("// size = " + layout.size + ", alignment = " + layout.alignment + "\n");
        text.append("struct " + Types.raw(type).getSimpleName() + " { \n");
        for (StructMember member : layout.members) {
            text.append("\t@Field(" + member.number + ") " + Types.name(member.type) + " " + member.name);
            text.append("; // offset = " + member.offset + ", length = " + member.size + "\n");
        }
        return text.append('}').toString();
    }
}
