package org.ferrocl.pointer.differential;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.nio.Buffer;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import org.bridj.Pointer;

/** Prints what BridJ's API does, in a form that does not depend on addresses. Each line starts with "> ". */
public final class Tour {
    private static final long SEED = 7;

    private Tour() {}

    public static void main(String[] args) throws ReflectiveOperationException {
        Habits.run();
        Structs.run();
        new Families(SEED).run();
    }

    static void show(String what, Callable<?> step) {
        System.out.println("> " + what + ": " + outcome(step));
    }

    /** For failures where BridJ's choice of exception is an accident. */
    static void showRefusal(String what, Callable<?> step) {
        System.out.println("> " + what + ": " + (outcome(step).startsWith("throws") ? "refused" : "accepted"));
    }

    static String outcome(Callable<?> step) {
        try {
            return text(step.call());
        } catch (Exception e) {
            Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
            return "throws "
                    + (cause instanceof IndexOutOfBoundsException
                            ? "bounds"
                            : cause.getClass().getName());
        }
    }

    static String text(Object value) {
        if (value instanceof Pointer) {
            Pointer<?> pointer = (Pointer<?>) value;
            return "pointer to " + pointer.getValidBytes() + " " + pointer.order() + " bytes of "
                    + String.valueOf(pointer.getTargetType()).replace("class ", "");
        } else if (value instanceof Buffer) {
            Buffer buffer = (Buffer) value;
            return "buffer " + buffer.position() + ".." + buffer.limit() + " of " + buffer.capacity() + " "
                    + Pointer.pointerToBuffer(buffer).order()
                    + text(Pointer.pointerToBuffer(buffer).getBytes());
        } else if (value instanceof Character) {
            return "char " + (int) (Character) value;
        } else if (value != null && value.getClass().isArray()) {
            StringJoiner elements = new StringJoiner(", ", value.getClass().getSimpleName() + "{", "}");
            for (int i = 0; i < Array.getLength(value); i++) {
                elements.add(text(Array.get(value, i)));
            }
            return elements.toString();
        }
        return String.valueOf(value).replaceAll("0x\\p{XDigit}+", "0x").replace('\n', '/');
    }

    static Object[] all(Object... values) {
        return values;
    }
}
