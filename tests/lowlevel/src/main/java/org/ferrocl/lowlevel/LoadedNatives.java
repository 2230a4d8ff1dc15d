package org.ferrocl.lowlevel;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Tells from the process's memory map whose {@code libjocl.so} is loaded. */
final class LoadedNatives {
    private LoadedNatives() {}

    static void print() throws IOException {
        List<String> files = Files.readAllLines(Path.of("/proc/self/maps")).stream()
                .filter(line -> line.contains("/libjocl.so"))
                .map(line -> line.substring(line.indexOf('/')))
                .distinct()
                .toList();
        for (String file : files) {
            boolean ours =
                    Files.readString(Path.of(file), StandardCharsets.ISO_8859_1).contains("Java_org_ferrocl_");
            System.out.println("loaded libjocl.so of " + (ours ? "FerroCL" : "JogAmp"));
        }
    }
}
