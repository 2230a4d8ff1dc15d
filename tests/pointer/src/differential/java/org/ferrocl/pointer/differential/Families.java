package org.ferrocl.pointer.differential;

import static org.ferrocl.pointer.differential.Tour.show;
import static org.ferrocl.pointer.differential.Tour.text;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.nio.ByteOrder;
import java.util.Random;
import org.bridj.Pointer;

/** Calls the methods of each primitive with random places, lengths and byte orders, in and out of bounds. */
final class Families {
    private static final int ELEMENTS = 20;
    private static final int ROUNDS = 30;

    private final Random random;
    private String name;
    private Class<?> type;

    Families(long seed) {
        random = new Random(seed);
    }

    void run() throws ReflectiveOperationException {
        for (String family : "Byte Short Int Long Float Double Boolean Char SizeT CLong".split(" ", -1)) {
            name = family;
            type = Pointer.class.getMethod("get" + name).getReturnType();
            for (int round = 0; round < ROUNDS; round++) {
                round();
            }
        }
    }

    private void round() throws ReflectiveOperationException {
        Pointer<?> whole = (Pointer<?>) method("pointerTo#s", arrayType()).invoke(null, values(ELEMENTS));
        Pointer<?> view = whole.order(random.nextBoolean() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN)
                .next(random.nextInt(3));
        long size = whole.getTargetSize();
        int length = 1 + random.nextInt(14);

        call(view, "get#");
        call(view, "get#AtIndex", place());
        call(view, "get#AtOffset", place() * size);
        call(view, "get#s");
        call(view, "get#s", length);
        call(view, "get#sAtOffset", place() * size, length);
        call(view, "toArray");
        call(view, "get", place());
        show(name + " is set", () -> method("set#", type).invoke(view, value()));
        show(
                name + " is set at an index",
                () -> method("set#AtIndex", long.class, type).invoke(view, place(), value()));
        show(
                name + " is set at an offset",
                () -> method("set#AtOffset", long.class, type).invoke(view, place() * size, value()));
        call(view, "set#s", values(length));
        call(view, "set#sAtOffset", random.nextInt(2) * size, values(length + 1), 1, length);
        if (type != boolean.class && type != char.class && !name.equals("SizeT") && !name.equals("CLong")) {
            call(view, "getArrayAtOffset", place() * size, length);
            call(view, "get#Buffer");
            call(view, "get#BufferAtOffset", place() * size, (long) length);
            Object destination = values(length + 2);
            call(view, "get#sAtOffset", random.nextInt(2) * size, destination, 1, length);
            show(name + " fills an array", () -> destination);
        }
        show(name + " leaves", whole::getBytes);
    }

    private long place() {
        return random.nextInt(ELEMENTS + 4) - 3L;
    }

    private void call(Pointer<?> pointer, String pattern, Object... arguments) throws ReflectiveOperationException {
        Class<?>[] types = new Class<?>[arguments.length];
        for (int i = 0; i < types.length; i++) {
            Object argument = arguments[i];
            types[i] = argument instanceof Long
                    ? long.class
                    : argument instanceof Integer ? int.class : argument.getClass();
        }
        Method method = method(pattern, types);
        show(method.getName() + text(arguments) + " on " + text(pointer), () -> method.invoke(pointer, arguments));
    }

    private Method method(String pattern, Class<?>... types) throws NoSuchMethodException {
        return Pointer.class.getMethod(pattern.replace("#", name), types);
    }

    private Class<?> arrayType() {
        return Array.newInstance(type, 0).getClass();
    }

    private Object values(int length) {
        Object values = Array.newInstance(type, length);
        for (int i = 0; i < length; i++) {
            Array.set(values, i, value());
        }
        return values;
    }

    private Object value() {
        long bits = random.nextLong();
        switch (name) {
            case "Byte":
                return (byte) bits;
            case "Short":
                return (short) bits;
            case "Int":
                return (int) bits;
            case "Float":
                return (float) (short) bits;
            case "Double":
                return (double) (int) bits;
            case "Boolean":
                return bits < 0;
            case "Char":
                return (char) bits;
            default:
                return bits;
        }
    }
}
