package org.ferrocl.compat.program;

import com.jogamp.opencl.CLException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts values into text that is the same from one process to the next. */
final class Describe {
    /** Handles, implementation objects, and what the driver answers differently each time. */
    private static final Set<String> UNSTABLE =
            Set.of("ID", "getID", "getClass", "getCL", "getCLAccessor", "getFormatImpl", "getBinaries", "getBuildLog");

    private Describe() {}

    /** What a call returns, or the class of what it throws. */
    static String outcome(Callable<?> call) {
        try {
            return value(call.call());
        } catch (InvocationTargetException e) {
            return thrown(e.getCause());
        } catch (Exception | LinkageError e) {
            return thrown(e);
        }
    }

    private static String thrown(Throwable thrown) {
        if (Boolean.getBoolean("traces")) {
            thrown.printStackTrace();
        }
        return "throws " + thrown.getClass().getSimpleName()
                + (thrown instanceof CLException e ? " " + e.errorcode : "");
    }

    static String value(Object value) {
        if (value instanceof Map<?, ?> map) {
            return joined(map.entrySet().stream()
                    .map(entry -> value(entry.getKey()) + "=" + value(entry.getValue()))
                    .sorted());
        }
        if (value instanceof Set<?> set) {
            return joined(set.stream().map(Describe::value).sorted());
        }
        if (value instanceof Collection<?> list) {
            return joined(list.stream().map(Describe::value));
        }
        if (value != null && value.getClass().isArray()) {
            return joined(IntStream.range(0, Array.getLength(value)).mapToObj(i -> value(Array.get(value, i))));
        }
        if (value instanceof ByteBuffer bytes) {
            return bytes + " " + bytes.order() + " " + bytes.duplicate().clear().hashCode();
        }
        if (value instanceof Buffer buffer) {
            return buffer + " " + buffer.hashCode();
        }
        return String.valueOf(value).replaceAll("\\d{13,}|@\\p{XDigit}+", "#");
    }

    /** The value of each public getter and field of an object, by name. */
    static SortedMap<String, String> properties(Object object) {
        SortedMap<String, String> properties = new TreeMap<>();
        for (Method method : object.getClass().getMethods()) {
            if (isGetter(method) && !UNSTABLE.contains(method.getName()) && method.trySetAccessible()) {
                properties.put(method.getName(), outcome(() -> method.invoke(object)));
            }
        }
        for (Field field : object.getClass().getFields()) {
            if (!UNSTABLE.contains(field.getName())) {
                properties.put(field.getName(), outcome(() -> field.get(object)));
            }
        }
        properties.put("class", object.getClass().getName());
        return properties;
    }

    private static boolean isGetter(Method method) {
        return method.getParameterCount() == 0
                && !Modifier.isStatic(method.getModifiers())
                && method.getName().matches("(get|is|has)[A-Z].*|toString|size|capacity|position");
    }

    private static String joined(Stream<String> parts) {
        return parts.collect(Collectors.joining(", ", "[", "]"));
    }
}
