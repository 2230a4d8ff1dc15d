package org.ferrocl;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;

/**
 * Folders in which no other user can swap a library before it is loaded. On Windows that rests on the access rules of
 * the user's profile, which its cache and temporary folders inherit.
 */
final class PrivateFolders {
    private static final boolean UNIX = File.separatorChar == '/';

    private static final int OTHERS_WRITE = 0022;
    private static final int OTHERS_ENTER = 0011;
    private static final int STICKY = 01000;

    private static final long OLD_MILLIS = 7 * 24 * 3600 * 1000L;

    private PrivateFolders() {}

    /** Creates the folder if need be, checks it, and returns it without links in its path. */
    static File open(File folder) throws IOException {
        if (!folder.isDirectory()) {
            Files.createDirectories(folder.toPath(), ownerOnly());
        }
        Path path = folder.toPath().toRealPath();
        if (UNIX) {
            String owner = Files.getOwner(path).getName();
            if (!owner.equals(System.getProperty("user.name"))) {
                throw new IOException(path + " belongs to another user, " + owner);
            }
            check(path);
        }
        return path.toFile();
    }

    /** Creates a folder with a new name. A {@code trusted} parent is one that the user vouches for. */
    static File createIn(File parent, String prefix, boolean trusted) throws IOException {
        Path path = createUnique(parent.toPath().toRealPath(), prefix);
        if (UNIX && !trusted) {
            try {
                check(path);
            } catch (IOException e) {
                Files.deleteIfExists(path);
                throw e;
            }
        }
        return path.toFile();
    }

    /** {@code Files.createTempDirectory} would spend tens of milliseconds on starting {@code SecureRandom}. */
    private static Path createUnique(Path parent, String prefix) throws IOException {
        while (true) {
            try {
                return Files.createDirectory(parent.resolve(prefix + System.nanoTime()), ownerOnly());
            } catch (FileAlreadyExistsException e) {
                // Another process read the same time.
            }
        }
    }

    private static FileAttribute<?>[] ownerOnly() {
        return UNIX
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"))
                }
                : new FileAttribute<?>[0];
    }

    /** Whoever can write to a folder above ours can replace ours, unless that folder is sticky, as {@code /tmp} is. */
    private static void check(Path folder) throws IOException {
        Map<String, Object> own = stat(folder);
        if (((Integer) own.get("mode") & (OTHERS_WRITE | OTHERS_ENTER)) != 0) {
            throw new IOException(folder + " is open to other users");
        }
        // In a user namespace, the administrator's files show another owner than 0.
        Object administrator = stat(folder.getRoot()).get("uid");
        for (Path above = folder.getParent(); above != null; above = above.getParent()) {
            Map<String, Object> attributes = stat(above);
            Object owner = attributes.get("uid");
            int mode = (Integer) attributes.get("mode");
            boolean foreign = !owner.equals(own.get("uid")) && !owner.equals(0) && !owner.equals(administrator);
            if (foreign || ((mode & OTHERS_WRITE) != 0 && (mode & STICKY) == 0)) {
                throw new IOException("other users can write to " + above);
            }
        }
    }

    private static Map<String, Object> stat(Path path) throws IOException {
        return Files.readAttributes(path, "unix:uid,mode");
    }

    /** Removes a folder and the files directly in it, as far as it can, and says whether it is gone. */
    static boolean remove(File folder) {
        for (File file : list(folder)) {
            file.delete();
        }
        return folder.delete();
    }

    /** Removes the folders with that prefix that were filled over a week ago. Who still needs one fills it again. */
    static void removeOld(File parent, String prefix, File kept) {
        for (File folder : list(parent)) {
            if (folder.getName().startsWith(prefix)
                    && !folder.getName().equals(kept.getName())
                    && !Files.isSymbolicLink(folder.toPath())
                    && folder.lastModified() < System.currentTimeMillis() - OLD_MILLIS) {
                remove(folder);
            }
        }
    }

    private static File[] list(File folder) {
        File[] files = folder.listFiles();
        return files == null ? new File[0] : files;
    }
}
