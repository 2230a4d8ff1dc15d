package org.ferrocl.jocl;

import com.jogamp.nativewindow.NativeSurface;
import com.jogamp.opengl.GLContext;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import jogamp.opengl.GLContextImpl;
import jogamp.opengl.GLDrawableImpl;
import jogamp.opengl.x11.glx.X11OnscreenGLXDrawable;

/** A JOGL context with no OpenGL behind it: only its handles are set. */
final class PosedGlContext {
    static final long CONTEXT = 11;
    static final long DISPLAY = 12;
    static final long SURFACE = 13;

    private PosedGlContext() {}

    static GLContext current(Class<? extends GLContext> type) throws ReflectiveOperationException {
        Map<String, Long> handles = Map.of("getDisplayHandle", DISPLAY, "getSurfaceHandle", SURFACE);
        Object surface = Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {NativeSurface.class},
                (proxy, method, arguments) -> handles.get(method.getName()));
        Object drawable = blank(X11OnscreenGLXDrawable.class);
        field(GLDrawableImpl.class, "surface").set(drawable, surface);
        GLContext context = blank(type);
        field(GLContextImpl.class, "drawable").set(context, drawable);
        field(GLContext.class, "contextHandle").set(context, CONTEXT);
        Method setCurrent = GLContext.class.getDeclaredMethod("setCurrent", GLContext.class);
        setCurrent.setAccessible(true);
        setCurrent.invoke(null, context);
        return context;
    }

    private static <T> T blank(Class<T> type) throws ReflectiveOperationException {
        Class<?> unsafe = Class.forName("sun.misc.Unsafe");
        return type.cast(unsafe.getMethod("allocateInstance", Class.class)
                .invoke(field(unsafe, "theUnsafe").get(null), type));
    }

    private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
