package org.ferrocl;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Loads the cdylib from the jar. */
final class NativeLibrary {
    private static String location;

    private NativeLibrary() {}

    /** Loads the library once, and returns where it came from. */
    static synchronized String load() {
        if (location == null) {
            String resource = "natives/linux-x86_64/" + System.mapLibraryName("ferrocl");
            try (InputStream library = NativeLibrary.class.getResourceAsStream(resource)) {
                Path file = Files.createTempFile("ferrocl", ".so");
                Files.copy(library, file, StandardCopyOption.REPLACE_EXISTING);
                System.load(file.toString());
                Files.delete(file);
                location = resource;
            } catch (IOException e) {
                throw new UnsatisfiedLinkError("Cannot extract " + resource + ": " + e);
            }
        }
        return location;
    }
}
