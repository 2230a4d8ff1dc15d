package org.ferrocl;

import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.Locale;

/**
 * Loads the cdylib: the file that {@code ferrocl.library} names, else the jar's, by way of the user's cache, else by way
 * of a temporary copy.
 */
public final class NativeLibrary {
    private static final String LIBRARY_PROPERTY = "ferrocl.library";
    private static final String FOLDER_PROPERTY = "ferrocl.tmpdir";

    /** A JVM gives each file to one class loader, so each needs a copy. The cache keeps this many. */
    private static final int CACHED_COPIES = 16;

    private static final String TEMPORARY_PREFIX = ".ferrocl-native-";

    private static String location;

    private final BundledLibrary library;
    private final StringBuilder tried = new StringBuilder();

    private NativeLibrary(BundledLibrary library) {
        this.library = library;
    }

    /**
     * Loads the library once, and returns its file.
     *
     * @throws UnsatisfiedLinkError with all that was tried
     */
    public static synchronized String load() {
        if (location == null) {
            refuseRelocation();
            String chosen = System.getProperty(LIBRARY_PROPERTY, "");
            location = chosen.isEmpty() ? new NativeLibrary(bundled()).loadBundled() : loadChosen(chosen);
        }
        return location;
    }

    /** The name of this system's folder in the jar, such as {@code linux-x86_64}. */
    static String platform() {
        String os = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        String arch = System.getProperty("os.arch");
        return (os.startsWith("mac") ? "macos" : os.startsWith("windows") ? "windows" : os) + "-"
                + (arch.equals("amd64") ? "x86_64" : arch);
    }

    private static void refuseRelocation() {
        // Spelt so that a tool which renames packages does not rename this too.
        String home = "org ferrocl".replace(' ', '.');
        if (!NativeLibrary.class.getName().equals(home + ".NativeLibrary")) {
            throw new UnsatisfiedLinkError("FerroCL has been relocated to " + NativeLibrary.class.getName()
                    + ", where its native methods cannot be found. Leave " + home + " out of the relocation.");
        }
    }

    private static String loadChosen(String path) {
        try {
            return link(new File(path));
        } catch (UnsatisfiedLinkError e) {
            throw new UnsatisfiedLinkError("FerroCL cannot load -D" + LIBRARY_PROPERTY + "=" + path + ": "
                    + e.getMessage() + "\nName the library's file, or drop the property to use the one in the jar.");
        }
    }

    private static BundledLibrary bundled() {
        String platform = platform();
        StringBuilder others = new StringBuilder();
        for (BundledLibrary library : BundledLibraries.all()) {
            if (library.platform.equals(platform)) {
                return library;
            }
            others.append(' ').append(library.platform);
        }
        throw new UnsatisfiedLinkError("This FerroCL jar has no native library for " + platform + ", only for:" + others
                + "\nUse a release build, or build FerroCL on this system and set -D" + LIBRARY_PROPERTY + "=<file>.");
    }

    private String loadBundled() {
        String file = loadCached();
        if (file != null) {
            return file;
        }
        String chosen = System.getProperty(FOLDER_PROPERTY);
        file = loadTemporary(chosen, true);
        String[] folders = temporaryFolders();
        for (int i = 0; file == null && i < folders.length; i++) {
            file = loadTemporary(folders[i], false);
        }
        if (file != null) {
            return file;
        }
        throw new UnsatisfiedLinkError("FerroCL cannot load its native library for " + library.platform + ". It tried:"
                + tried + "\nSet -D" + FOLDER_PROPERTY + "=<a folder that you trust, on a file system without noexec>,"
                + " or -D" + LIBRARY_PROPERTY + "=<the library's file>.");
    }

    private String loadCached() {
        File cache = cacheFolder();
        if (cache == null) {
            tried.append("\n  the cache: the user has no home folder");
            return null;
        }
        try {
            File folder = PrivateFolders.open(new File(cache, library.id));
            for (int copy = 1; ; copy++) {
                File file = new File(folder, System.mapLibraryName(copy == 1 ? "ferrocl" : "ferrocl-" + copy));
                if (!library.isAt(file)) {
                    library.publishAt(file);
                    PrivateFolders.removeOld(cache, "", folder);
                }
                try {
                    return link(file);
                } catch (UnsatisfiedLinkError e) {
                    if (copy == CACHED_COPIES || !String.valueOf(e.getMessage()).contains("another classloader")) {
                        throw e;
                    }
                }
            }
        } catch (IOException | InvalidPathException | UnsatisfiedLinkError e) {
            return failed(cache, e);
        }
    }

    private String loadTemporary(String parent, boolean trusted) {
        if (parent == null || parent.isEmpty()) {
            return null;
        }
        try {
            File folder = PrivateFolders.createIn(new File(parent), TEMPORARY_PREFIX, trusted);
            try {
                File file = new File(folder, System.mapLibraryName("ferrocl"));
                library.writeTo(file);
                return link(file);
            } finally {
                // Windows keeps a loaded library's file, so there each run clears up after earlier ones.
                if (!PrivateFolders.remove(folder)) {
                    PrivateFolders.removeOld(folder.getParentFile(), TEMPORARY_PREFIX, folder);
                }
            }
        } catch (IOException | InvalidPathException | UnsatisfiedLinkError e) {
            return failed(parent, e);
        }
    }

    private File cacheFolder() {
        String base = System.getenv(library.platform.startsWith("windows") ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
        if (base != null && new File(base).isAbsolute()) {
            return new File(base, "ferrocl/natives");
        }
        File home = new File(System.getProperty("user.home"));
        if (!home.isAbsolute() || !home.isDirectory()) {
            return null;
        }
        return new File(
                home,
                library.platform.startsWith("macos") ? "Library/Caches/ferrocl/natives" : ".cache/ferrocl/natives");
    }

    private String[] temporaryFolders() {
        String temp = System.getProperty("java.io.tmpdir");
        if (library.platform.startsWith("windows")) {
            return new String[] {temp};
        }
        return new String[] {
            temp, System.getenv("XDG_RUNTIME_DIR"), "/var/tmp", "/dev/shm", System.getProperty("user.dir")
        };
    }

    private static String link(File file) {
        String path = file.getAbsolutePath();
        System.load(path);
        return path;
    }

    private String failed(Object place, Throwable cause) {
        // The messages of java.nio.file are often just a path, and leave the rest to the exception's name.
        boolean speaks = cause.getClass() == IOException.class || cause instanceof UnsatisfiedLinkError;
        tried.append("\n  ").append(place).append(": ").append(speaks ? cause.getMessage() : cause.toString());
        return null;
    }
}
