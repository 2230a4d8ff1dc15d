package org.ferrocl.lowlevel;

import java.io.File;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ferrocl.testing.Fork;

/** The jars that call our JOCL natives. JogAmp's get them from the natives jar, with no flag. */
enum Jocl {
    STOCK_2_3_2("2.3.2", "jocl-2.3.2", "natives"),
    STOCK_2_6_0("2.6.0", "jocl-2.6.0", "natives"),
    OURS_WITH_GLUEGEN_2_3_2("2.3.2", "ours"),
    OURS_WITH_GLUEGEN_2_6_0("2.6.0", "ours");

    private final String glueGen;
    private final String jars;

    Jocl(String glueGen, String... jars) {
        this.glueGen = glueGen;
        this.jars = path(jars);
    }

    /** The files that the build gives these names. */
    static String path(String... names) {
        return Stream.of(names)
                .map(name -> System.getProperty("ferrocl.test.path." + name))
                .collect(Collectors.joining(File.pathSeparator));
    }

    boolean isStock() {
        return name().startsWith("STOCK");
    }

    boolean hasNewerVersions() {
        return this != STOCK_2_3_2;
    }

    /** The JOCL jar or folder comes first. */
    String jars() {
        return jars;
    }

    Fork run(Class<?> program, String... arguments) {
        return Fork.of(program, arguments).classPath(classPath("gluegen-" + glueGen, "gluegen-natives-" + glueGen));
    }

    Fork runWithoutGlueGenNative(Class<?> program) {
        return Fork.of(program).classPath(classPath("gluegen-" + glueGen));
    }

    private String classPath(String... glueGenJars) {
        return String.join(File.pathSeparator, jars, path(glueGenJars), path("programs"));
    }
}
