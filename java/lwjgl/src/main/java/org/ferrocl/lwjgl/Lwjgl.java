package org.ferrocl.lwjgl;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.ferrocl.NativeLibrary;
import org.lwjgl.Sys;
import org.lwjgl.opencl.CL;

/** For programs that keep LWJGL 2's own native library for OpenGL, OpenAL or input. */
public final class Lwjgl {
    private static boolean takenOver;

    private Lwjgl() {}

    /**
     * Loads LWJGL's native library, then binds the native methods of {@code org.lwjgl.opencl} to FerroCL's. A second call
     * does nothing.
     *
     * @throws IllegalStateException if {@link CL#create()} came first, since listeners may then belong to the other
     *     library
     */
    public static synchronized void takeOverOpenCL() {
        if (takenOver) {
            return;
        }
        Sys.initialize();
        if (CL.isCreated()) {
            throw new IllegalStateException("Call Lwjgl.takeOverOpenCL() before CL.create()");
        }
        NativeLibrary.load();
        for (String name : classNames().split(" ", -1)) {
            Class<?> type = find("org.lwjgl.opencl." + name);
            for (Method method : type.getDeclaredMethods()) {
                if (Modifier.isNative(method.getModifiers())) {
                    MethodType signature = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
                    bind(type, method.getName(), signature.toMethodDescriptorString());
                }
            }
        }
        takenOver = true;
    }

    private static Class<?> find(String name) {
        try {
            return Class.forName(name, false, CL.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("FerroCL needs LWJGL 2.9.3, and this one lacks " + name, e);
        }
    }

    /** The simple names of the classes that have native methods, with spaces between them. */
    private static native String classNames();

    private static native void bind(Class<?> type, String method, String descriptor);
}
