package com.nativelibs4java.opencl;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;

/** A temporary directory with included files that a compiler cannot reach, such as those in jars. */
final class IncludeCopies {
    private static final String UP = "../";

    private final Path root;
    private final Path directory;

    IncludeCopies(Map<String, URL> files) throws IOException {
        root = Files.createTempDirectory("javacl-includes");
        // Deep enough that names which start with "../" stay inside the root.
        Path nested = root;
        for (int depth = greatestAscent(files); depth > 0; depth--) {
            nested = nested.resolve("_");
        }
        directory = nested;
        boolean complete = false;
        try {
            Files.createDirectories(directory);
            for (Map.Entry<String, URL> file : files.entrySet()) {
                copy(file.getValue(), directory.resolve(file.getKey()).normalize());
            }
            complete = true;
        } finally {
            if (!complete) {
                delete();
            }
        }
    }

    private static int greatestAscent(Map<String, URL> files) {
        int depth = 0;
        for (String name : files.keySet()) {
            while (name.startsWith(UP, depth * UP.length())) {
                depth++;
            }
        }
        return depth;
    }

    private void copy(URL source, Path target) throws IOException {
        // An absolute name leads elsewhere, and the compiler needs no help with it.
        if (target.startsWith(root)) {
            Files.createDirectories(target.getParent());
            try (InputStream in = source.openStream()) {
                Files.copy(in, target, StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    /** The build option that shows the compiler the copies. */
    String option() {
        String path = directory.toString();
        return Includes.isOneWord(path) ? "-I" + path : "-I\"" + path + "\"";
    }

    void delete() {
        delete(root.toFile());
    }

    private static void delete(File file) {
        File[] children = file.listFiles();
        for (int i = 0; children != null && i < children.length; i++) {
            delete(children[i]);
        }
        if (!file.delete()) {
            file.deleteOnExit();
        }
    }
}
