package org.ferrocl;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.zip.CRC32;

/** One platform's cdylib in the jar. The build lists them in {@link BundledLibraries}. */
final class BundledLibrary {
    /**
     * The modification time of a cached copy that was written whole and checked. Any later write changes it, so a start
     * need not read the file to trust it.
     */
    private static final long SEAL = 1_600_000_000_000L;

    final String platform;

    /** The version and a digest of the contents. */
    final String id;

    private final long size;
    private final long crc;

    BundledLibrary(String platform, String id, long size, long crc) {
        this.platform = platform;
        this.id = id;
        this.size = size;
        this.crc = crc;
    }

    /** Whether the file is as {@link #publishAt} left it. */
    boolean isAt(File file) {
        return file.length() == size && file.lastModified() == SEAL;
    }

    /** Puts a copy there in one step, so that other processes see all of it or none. */
    void publishAt(File file) throws IOException {
        File draft;
        do {
            draft = new File(file.getPath() + "." + System.nanoTime());
        } while (!draft.createNewFile());
        try {
            write(draft, true);
            // Where this fails the copy is still good, and is made anew at each start.
            draft.setLastModified(SEAL);
            Files.move(draft.toPath(), file.toPath(), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            // Windows does not replace a copy that another process has just published and loaded.
            if (!isAt(file)) {
                throw e;
            }
        } finally {
            draft.delete();
        }
    }

    /** Writes a copy for this process alone. */
    void writeTo(File file) throws IOException {
        Files.createFile(file.toPath());
        write(file, false);
    }

    private void write(File file, boolean durable) throws IOException {
        String resource = "natives/" + platform + "/" + System.mapLibraryName("ferrocl");
        try (InputStream in = BundledLibrary.class.getResourceAsStream(resource);
                FileOutputStream out = new FileOutputStream(file)) {
            if (in == null) {
                throw new IOException("the jar has lost org/ferrocl/" + resource);
            }
            CRC32 checksum = new CRC32();
            byte[] block = new byte[1 << 16];
            for (int read = in.read(block); read >= 0; read = in.read(block)) {
                checksum.update(block, 0, read);
                out.write(block, 0, read);
            }
            if (file.length() != size || checksum.getValue() != crc) {
                throw new IOException("org/ferrocl/" + resource + " in the jar is damaged, or from another version");
            }
            if (durable) {
                out.getFD().sync();
            }
        }
    }
}
