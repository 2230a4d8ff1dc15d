package com.jogamp.opencl.util;

import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLPlatform;
import com.jogamp.opencl.CLProperty;
import com.jogamp.opencl.llb.CL;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** Conversions between OpenCL's values and Java's. */
public class CLUtil {
    public CLUtil() {}

    /** The UTF-8 text in the first {@code clLength} bytes, without the zeros that end it. */
    public static String clString2JavaString(byte[] chars, int clLength) {
        int end = clLength <= 1 ? 0 : clLength;
        while (end > 0 && chars[end - 1] == 0) {
            end--;
        }
        return new String(chars, 0, end, StandardCharsets.UTF_8);
    }

    /** As for an array. The buffer's position is neither used nor changed. */
    public static String clString2JavaString(ByteBuffer chars, int clLength) {
        byte[] bytes = new byte[clLength];
        for (int i = 0; i < clLength; i++) {
            bytes[i] = chars.get(i);
        }
        return clString2JavaString(bytes, clLength);
    }

    public static boolean clBoolean(int value) {
        return value == CL.CL_TRUE;
    }

    public static int clBoolean(boolean value) {
        return value ? CL.CL_TRUE : CL.CL_FALSE;
    }

    /** The value of each getter that is marked {@link CLProperty}. */
    public static Map<String, String> obtainPlatformProperties(CLPlatform platform) {
        return properties(platform);
    }

    /** The value of each getter that is marked {@link CLProperty}. */
    public static Map<String, String> obtainDeviceProperties(CLDevice device) {
        return properties(device);
    }

    /** The name comes first, then the other keys in alphabetical order. */
    private static Map<String, String> properties(Object owner) {
        Map<String, String> sorted = new TreeMap<>(
                Comparator.comparing((String key) -> !key.endsWith("_NAME")).thenComparing(Comparator.naturalOrder()));
        for (Method getter : owner.getClass().getMethods()) {
            CLProperty property = getter.getAnnotation(CLProperty.class);
            if (property != null) {
                sorted.put(property.value(), valueOf(getter, owner));
            }
        }
        return new LinkedHashMap<>(sorted);
    }

    private static String valueOf(Method getter, Object owner) {
        try {
            Object value = getter.invoke(owner);
            return value instanceof int[] ? Arrays.toString((int[]) value) : String.valueOf(value);
        } catch (InvocationTargetException e) {
            // An old driver lacks some properties, which must not hide the others.
            return e.getCause().toString();
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
