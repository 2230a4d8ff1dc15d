package org.ferrocl.testing;

import java.nio.file.Path;

/** The other JDKs that tests run programs on. {@code scripts/test} finds or installs them. */
public final class Jdks {
    private Jdks() {}

    /** The home of JDK 8, 17 or 25. */
    public static Path home(int version) {
        if (Runtime.version().feature() == version) {
            return Path.of(System.getProperty("java.home"));
        }
        String variable = "JDK" + version + "_HOME";
        String home = System.getenv(variable);
        if (home == null) {
            throw new IllegalStateException("Set " + variable + ", or run the tests through scripts/test");
        }
        return Path.of(home);
    }
}
