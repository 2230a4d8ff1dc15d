package org.bridj;

import java.io.InputStream;
import java.net.URL;

/** The sizes of C's types here, and what kind of machine this is. FerroCL runs on 64-bit machines only. */
public class Platform {
    private static final String OS = System.getProperty("os.name", "");
    private static final String ARCH = System.getProperty("os.arch", "");

    public static final int POINTER_SIZE = Long.BYTES;
    public static final int SIZE_T_SIZE = Long.BYTES;
    public static final int TIME_T_SIZE = Long.BYTES;
    public static final int WCHAR_T_SIZE = isWindows() ? Short.BYTES : Integer.BYTES;
    public static final int CLONG_SIZE = isWindows() ? Integer.BYTES : Long.BYTES;

    public Platform() {}

    public static boolean isLinux() {
        return OS.startsWith("Linux");
    }

    public static boolean isMacOSX() {
        return OS.startsWith("Mac");
    }

    public static boolean isSolaris() {
        return OS.startsWith("SunOS");
    }

    public static boolean isBSD() {
        return OS.contains("BSD") || isMacOSX();
    }

    public static boolean isUnix() {
        return !isWindows();
    }

    public static boolean isWindows() {
        return OS.startsWith("Windows");
    }

    public static boolean isWindows7() {
        return OS.equals("Windows 7");
    }

    public static boolean isAndroid() {
        return "Dalvik".equals(System.getProperty("java.vm.name"));
    }

    public static boolean isArm() {
        return ARCH.startsWith("arm") || ARCH.equals("aarch64");
    }

    public static boolean isSparc() {
        return ARCH.startsWith("sparc");
    }

    public static boolean isAmd64Arch() {
        return getMachine().equals("x86_64");
    }

    public static boolean is64Bits() {
        return POINTER_SIZE == Long.BYTES;
    }

    public static String getMachine() {
        return ARCH.equals("amd64") ? "x86_64" : ARCH;
    }

    public static ClassLoader getClassLoader() {
        return getClassLoader(Platform.class);
    }

    /** The class's loader, or the system's for a class that has none. */
    public static ClassLoader getClassLoader(Class<?> type) {
        ClassLoader loader = type == null ? null : type.getClassLoader();
        return loader != null ? loader : ClassLoader.getSystemClassLoader();
    }

    public static URL getResource(String path) {
        return getClassLoader().getResource(path);
    }

    public static InputStream getResourceAsStream(String path) {
        return getClassLoader().getResourceAsStream(path);
    }
}
