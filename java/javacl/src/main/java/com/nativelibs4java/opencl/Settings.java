package com.nativelibs4java.opencl;

/** JavaCL's settings. Each is a system property, or else an environment variable. */
final class Settings {
    static final boolean DEBUG = flag("javacl.debug", "JAVACL_DEBUG", false);
    static final boolean VERBOSE = DEBUG || flag("javacl.verbose", "JAVACL_VERBOSE", false);
    static final boolean CACHE_BINARIES = flag("javacl.cacheBinaries", "JAVACL_CACHE_BINARIES", true);
    static final boolean ADJUST_DOUBLE_EXTENSION =
            flag("javacl.adjustDoubleExtension", "JAVACL_ADJUST_DOUBLE_EXTENSION", true);

    private Settings() {}

    private static boolean flag(String property, String variable, boolean otherwise) {
        String value = System.getProperty(property, System.getenv(variable));
        return value == null ? otherwise : value.equals("1") || value.equalsIgnoreCase("true");
    }
}
