package org.ferrocl.lwjgl;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.ferrocl.testing.Fork;

/** The two builds of {@code liblwjgl64.so}. */
enum Natives {
    OURS,
    STOCK;

    Path file() {
        return Path.of(System.getProperty("ferrocl.test.natives"), name().toLowerCase(Locale.ROOT), "liblwjgl64.so");
    }

    /** A JVM that loads this build, on the real driver alone. */
    Fork fork(Class<?> program, String... arguments) {
        return Fork.of(program, arguments)
                .options("-Dorg.lwjgl.librarypath=" + file().getParent())
                .env("OPENCL_LAYERS", "");
    }

    /** The builds that this process has loaded. */
    static List<Natives> loaded() throws IOException {
        String maps = Files.readString(Path.of("/proc/self/maps"));
        return Stream.of(values())
                .filter(each -> maps.contains(each.file().getParent().getFileName() + "/liblwjgl64.so"))
                .toList();
    }
}
