package org.ferrocl.lwjgl;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Reference;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.net.URL;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.lwjgl.MemoryUtil;
import org.lwjgl.Sys;

/** The native methods of the stock jar that an OpenCL program needs. */
final class StockNatives {
    static final List<Method> ALL = find();

    private StockNatives() {}

    private static List<Method> find() {
        URL location = Sys.class.getProtectionDomain().getCodeSource().getLocation();
        try (JarFile jar = new JarFile(new File(URI.create(location.toString())))) {
            return jar.stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.matches("org/lwjgl/(opencl/\\w+|BufferUtils|DefaultSysImplementation).class"))
                    .flatMap(name -> methods(name.replace(".class", "").replace('/', '.')))
                    .filter(method -> Modifier.isNative(method.getModifiers()))
                    .sorted(Comparator.comparing(Method::getName))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Stream<Method> methods(String className) {
        try {
            return Stream.of(
                    Class.forName(className, false, Sys.class.getClassLoader()).getDeclaredMethods());
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    /** The address that the jar passes last. */
    static long functionAddress(String name) throws Throwable {
        ByteBuffer text = MemoryUtil.encodeASCII(name);
        try {
            return (long) call("ngetFunctionAddress", MemoryUtil.getAddress(text));
        } finally {
            Reference.reachabilityFence(text);
        }
    }

    /** Calls a static native, and throws what it throws. */
    static Object call(String name, Object... arguments) throws Throwable {
        Method method = ALL.stream()
                .filter(each -> each.getName().equals(name))
                .findFirst()
                .orElseThrow();
        method.setAccessible(true);
        try {
            return method.invoke(null, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
