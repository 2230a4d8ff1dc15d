package org.ferrocl.jocl;

import java.io.File;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ferrocl.testing.Fork;

/** A release of JogAmp, and the ways to run a program of this package with it. */
enum Release {
    V2_3_2("2.3.2"),
    V2_6_0("2.6.0");

    final String number;

    Release(String number) {
        this.number = number;
    }

    /** On our jars and this GlueGen, with neither its native library nor JOGL. */
    Fork onOurs(Class<?> program, String... arguments) {
        return Fork.of(program, arguments).classPath(path(entry -> !entry.contains("org.jogamp"), "gluegen"));
    }

    /** The same, with GlueGen's native library. */
    Fork onOursWithNative(Class<?> program, String... arguments) {
        return Fork.of(program, arguments)
                .classPath(path(entry -> !entry.contains("org.jogamp"), "gluegen", "gluegen-natives"));
    }

    /** Without JNI checks, which the stock natives do not pass. */
    Fork onStock(Class<?> program, String... arguments) {
        String path = path(
                entry -> !entry.contains("org.jogamp") && !entry.contains("ferrocl-"),
                "gluegen",
                "gluegen-natives",
                "stock",
                "stock-natives");
        return Fork.of(program, arguments).classPath(path).options("-XX:-CheckJNICalls");
    }

    private String path(Predicate<String> keep, String... jars) {
        Stream<String> own = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(keep);
        Stream<String> added = Stream.of(jars).map(jar -> System.getProperty("jar." + jar + "-" + number));
        return Stream.concat(added, own).collect(Collectors.joining(File.pathSeparator));
    }
}
