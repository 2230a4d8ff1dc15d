package org.ferrocl.compat;

import java.io.File;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ferrocl.testing.Fork;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.condition.OS;

/** A release of stock JOCL, with its GlueGen and the programs that were compiled against it. */
enum Release {
    JOCL_2_3_2("2.3.2"),
    JOCL_2_6_0("2.6.0");

    private final String version;

    Release(String version) {
        this.version = version;
    }

    /** The paths that the build passes under these names. */
    String path(String... parts) {
        return Stream.of(parts)
                .map(part -> System.getProperty(part.equals("ours") ? "compat.ours" : "compat." + version + "." + part))
                .collect(Collectors.joining(File.pathSeparator));
    }

    Fork onStock(String program, String... arguments) {
        Assumptions.assumeTrue(
                OS.LINUX.isCurrentOs() && System.getProperty("os.arch").equals("amd64"),
                "the build fetches the stock natives of x86-64 Linux");
        return fork(program, arguments)
                .classPath(path("program", "jocl", "jocl-natives", "gluegen", "gluegen-natives"))
                .options("-XX:-CheckJNICalls");
    }

    /** Runs a program on our jars and this release's GlueGen, without GlueGen's native library. */
    Fork onOurs(String program, String... arguments) {
        return fork(program, arguments).classPath(path("program", "ours", "gluegen"));
    }

    Fork onOursWithGlueGenNative(String program, String... arguments) {
        return fork(program, arguments).classPath(path("program", "ours", "gluegen", "gluegen-natives"));
    }

    private static Fork fork(String program, String... arguments) {
        return Fork.of("org.ferrocl.compat.program." + program, arguments)
                // Stock knows no such setting, and both must choose the same device.
                .env("FERROCL_DEVICE", "")
                .env("POCL_DEVICES", "pthread pthread")
                // PoCL otherwise derives the sizes that it reports from the memory that is free.
                .env("POCL_MEMORY_LIMIT", "1");
    }
}
