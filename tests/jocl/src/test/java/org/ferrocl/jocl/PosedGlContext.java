package org.ferrocl.jocl;

import com.jogamp.nativewindow.AbstractGraphicsConfiguration;
import com.jogamp.nativewindow.AbstractGraphicsDevice;
import com.jogamp.nativewindow.AbstractGraphicsScreen;
import com.jogamp.nativewindow.NativeSurface;
import com.jogamp.opengl.GLContext;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import jogamp.opengl.GLContextImpl;
import jogamp.opengl.GLDrawableImpl;
import jogamp.opengl.x11.glx.X11GLXContext;
import jogamp.opengl.x11.glx.X11OnscreenGLXDrawable;

/** A JOGL context with no OpenGL behind it: only its handles and its window system are set. */
final class PosedGlContext {
    static final long CONTEXT = 11;
    static final long DISPLAY = 12;
    static final long SURFACE = 13;

    private PosedGlContext() {}

    static GLContext current(String windowSystem) throws ReflectiveOperationException {
        Object device = answering(AbstractGraphicsDevice.class, Map.of("getType", windowSystem));
        Object screen = answering(AbstractGraphicsScreen.class, Map.of("getDevice", device));
        Object configuration = answering(AbstractGraphicsConfiguration.class, Map.of("getScreen", screen));
        Object surface = answering(
                NativeSurface.class,
                Map.of(
                        "getGraphicsConfiguration",
                        configuration,
                        "getDisplayHandle",
                        DISPLAY,
                        "getSurfaceHandle",
                        SURFACE));
        Object drawable = blank(X11OnscreenGLXDrawable.class);
        field(GLDrawableImpl.class, "surface").set(drawable, surface);
        GLContext context = blank(X11GLXContext.class);
        field(GLContextImpl.class, "drawable").set(context, drawable);
        field(GLContext.class, "contextHandle").set(context, CONTEXT);
        Method setCurrent = GLContext.class.getDeclaredMethod("setCurrent", GLContext.class);
        setCurrent.setAccessible(true);
        setCurrent.invoke(null, context);
        return context;
    }

    private static Object answering(Class<?> type, Map<String, Object> answers) {
        return Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> answers.get(method.getName()));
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
