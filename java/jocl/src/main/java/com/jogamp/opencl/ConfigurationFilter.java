package com.jogamp.opencl;

import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Limits a caller's stream to the classes of a saved configuration while one is read from it, and leaves the stream as
 * it was otherwise. It is a proxy because Java 8 and its successors declare {@code ObjectInputFilter} in different
 * packages.
 */
final class ConfigurationFilter implements InvocationHandler {
    private static final List<Class<?>> ALLOWED =
            Arrays.asList(CLProgramBuilder.class, LinkedHashSet.class, HashSet.class, Map.Entry[].class, String.class);
    private static final int MAX_DEPTH = 4;

    /** The table of a set of a million options, which is allocated before they are read. */
    private static final int MAX_ARRAY_LENGTH = 1 << 21;

    private final Object previous;
    private boolean reading;
    private String refused;

    private ConfigurationFilter(Object previous) {
        this.previous = previous;
    }

    static CLProgramBuilder read(ObjectInputStream in) throws IOException {
        ConfigurationFilter filter = installOn(Objects.requireNonNull(in, "the stream is null"));
        filter.reading = true;
        filter.refused = null;
        Object loaded;
        try {
            loaded = in.readObject();
        } catch (CLException e) {
            throw e;
        } catch (IOException | ClassNotFoundException | RuntimeException e) {
            String cause = e instanceof EOFException ? "it ends too early" : e.toString();
            throw unreadable(filter.refused != null ? "it holds " + filter.refused : cause, e);
        } finally {
            filter.reading = false;
        }
        if (!(loaded instanceof CLProgramBuilder)) {
            throw unreadable("it holds " + (loaded == null ? null : loaded.getClass()), null);
        }
        return (CLProgramBuilder) loaded;
    }

    private static IOException unreadable(String why, Exception cause) {
        return new IOException("The data is damaged or is not a saved program configuration: " + why, cause);
    }

    private static ConfigurationFilter installOn(ObjectInputStream in) {
        try {
            Method getter = accessor("getObjectInputFilter");
            boolean isStatic = Modifier.isStatic(getter.getModifiers());
            Object previous = isStatic ? getter.invoke(null, in) : getter.invoke(in);
            if (previous != null
                    && Proxy.isProxyClass(previous.getClass())
                    && Proxy.getInvocationHandler(previous) instanceof ConfigurationFilter) {
                return (ConfigurationFilter) Proxy.getInvocationHandler(previous);
            }
            ConfigurationFilter filter = new ConfigurationFilter(previous);
            Object proxy = Proxy.newProxyInstance(
                    ConfigurationFilter.class.getClassLoader(), new Class<?>[] {getter.getReturnType()}, filter);
            Method setter = accessor("setObjectInputFilter");
            if (isStatic) {
                setter.invoke(null, in, proxy);
            } else {
                setter.invoke(in, proxy);
            }
            return filter;
        } catch (ReflectiveOperationException e) {
            // The caller has set a filter or read objects already, and so has decided what this stream may hold; or
            // Java is older than 8u121 and has no filters. What is read is still checked afterwards.
            return new ConfigurationFilter(null);
        }
    }

    private static Method accessor(String name) throws ReflectiveOperationException {
        boolean java8 = System.getProperty("java.specification.version").startsWith("1.");
        Class<?> owner = java8 ? Class.forName("sun.misc.ObjectInputFilter$Config") : ObjectInputStream.class;
        for (Method method : owner.getMethods()) {
            if (method.getName().equals(name)) {
                return method;
            }
        }
        throw new NoSuchMethodException(name);
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws ReflectiveOperationException {
        if (method.getDeclaringClass() == Object.class) {
            return method.invoke(this, arguments);
        }
        String offence = reading ? offence(method.getParameterTypes()[0], arguments[0]) : null;
        if (offence == null && previous != null) {
            return method.invoke(previous, arguments);
        }
        if (offence != null) {
            refused = offence;
        }
        return method.getReturnType()
                .getField(offence == null ? "UNDECIDED" : "REJECTED")
                .get(null);
    }

    private static String offence(Class<?> infoType, Object info) throws ReflectiveOperationException {
        Object type = infoType.getMethod("serialClass").invoke(info);
        if (type != null && !ALLOWED.contains(type)) {
            return type.toString();
        }
        if ((Long) infoType.getMethod("depth").invoke(info) > MAX_DEPTH) {
            return "nested collections";
        }
        if ((Long) infoType.getMethod("arrayLength").invoke(info) > MAX_ARRAY_LENGTH) {
            return "more than a million options";
        }
        return null;
    }
}
