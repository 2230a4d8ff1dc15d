package org.ferrocl.packaging;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** The jars that the examples run on, and ways to repack them. */
final class Jars {
    private Jars() {}

    static List<Path> all() {
        return Stream.of(System.getProperty("ferrocl.test.jars").split(File.pathSeparator))
                .map(Path::of)
                .toList();
    }

    static Path core() {
        return all().stream()
                .filter(jar -> jar.getFileName().toString().startsWith("ferrocl-core"))
                .findFirst()
                .orElseThrow();
    }

    static Path testClasses() throws URISyntaxException {
        return Path.of(
                Jars.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    static String path(List<Path> entries) {
        return entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    /** The jars' files by name, without META-INF, as a shading tool gathers them. */
    static Map<String, byte[]> contents(List<Path> jars) throws IOException {
        Map<String, byte[]> files = new LinkedHashMap<>();
        for (Path jar : jars) {
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                for (ZipEntry entry : Collections.list(zip.entries())) {
                    if (!entry.isDirectory() && !entry.getName().startsWith("META-INF/")) {
                        files.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
                    }
                }
            }
        }
        return files;
    }

    static Path write(Path jar, Map<String, byte[]> files) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue());
            }
        }
        return jar;
    }
}
