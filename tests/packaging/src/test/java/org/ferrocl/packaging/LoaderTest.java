package org.ferrocl.packaging;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ferrocl.NativeLibrary;
import org.ferrocl.NativeMemory;
import org.ferrocl.testing.Fork;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Where the native library is put, and which files are trusted. */
class LoaderTest {
    private static final String LOADED = "loaded ";

    private Path scratch;
    private Path cache;
    private Path temp;

    /** Loads the library, calls it, and prints its file. */
    static final class Probe {
        public static void main(String[] arguments) {
            String file = NativeLibrary.load();
            NativeMemory.free(NativeMemory.allocate(1));
            System.out.println(LOADED + file);
        }
    }

    @BeforeEach
    void createFolders(@TempDir Path folder) throws IOException {
        scratch = folder.toRealPath();
        cache = Files.createDirectory(scratch.resolve("cache"));
        temp = Files.createDirectory(scratch.resolve("temp"));
    }

    @Test
    void extractsOnceAndLeavesNothingInTemp() throws Exception {
        Path library = loaded(probe());
        assertTrue(library.startsWith(cache), library.toString());
        Object identity = identity(library);
        assertEquals(library, loaded(probe()));
        assertEquals(identity, identity(library));
        assertEquals(List.of(library), list(library.getParent()));
        assertEquals(List.of(), list(temp));
    }

    @Test
    void replacesACopyThatIsCutShortOrOverwritten() throws Exception {
        Path library = loaded(probe());
        byte[] whole = Files.readAllBytes(library);
        FileTime time = Files.getLastModifiedTime(library);
        Files.setLastModifiedTime(Files.write(library, Arrays.copyOf(whole, whole.length / 2)), time);
        assertArrayEquals(whole, Files.readAllBytes(loaded(probe())));
        Files.write(library, new byte[whole.length]);
        assertArrayEquals(whole, Files.readAllBytes(loaded(probe())));
    }

    @Test
    void clearsOldVersionsOutOfTheCache() throws Exception {
        Path old = Files.createDirectories(cache.resolve("ferrocl/natives/0.0.1-old"));
        Path recent = Files.createDirectories(cache.resolve("ferrocl/natives/0.0.2-recent"));
        Files.createFile(old.resolve("libferrocl.so"));
        Files.setLastModifiedTime(old, FileTime.fromMillis(0));
        loaded(probe());
        assertFalse(Files.exists(old));
        assertTrue(Files.exists(recent));
    }

    @Test
    void manyJvmsStartAtOnce() throws Exception {
        Fork probe = probe();
        List<CompletableFuture<Path>> starts = IntStream.range(0, 8)
                .mapToObj(i -> CompletableFuture.supplyAsync(() -> loaded(probe), task -> new Thread(task).start()))
                .toList();
        List<Path> libraries =
                starts.stream().map(CompletableFuture::join).distinct().toList();
        assertEquals(list(libraries.get(0).getParent()), libraries);
    }

    @Test
    void worksUnderSpacesAndAccents() throws Exception {
        cache = Files.createDirectory(scratch.resolve("Zoë Müller's 100% cache"));
        Path jar = Files.copy(Jars.core(), cache.resolve("ferrocl coré.jar"));
        assertTrue(Files.isSameFile(
                cache,
                loaded(probe(jar).options("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"))
                        .resolve("../../../..")
                        .normalize()));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void skipsAFolderWhoseNameTheLocaleCannotSpell() throws Exception {
        cache = Files.createDirectory(scratch.resolve("Zoë"));
        assertTrue(loaded(probe().env("LC_ALL", "C")).startsWith(temp));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void avoidsFoldersThatOthersCanWrite() throws Exception {
        Path library = loaded(probe());
        for (Path folder : List.of(library.getParent(), cache)) {
            chmod(folder, "rwxrwxrwx");
            assertTrue(loaded(probe()).startsWith(temp), folder.toString());
            chmod(folder, "rwx------");
        }
        assertEquals(List.of(), list(temp));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void avoidsFoldersOfAnotherUser() throws Exception {
        assumeTrue(Files.getAttribute(cache, "unix:uid").equals(0), "only root can give a folder away");
        Path library = loaded(probe());
        for (Path folder : List.of(library.getParent(), cache)) {
            Files.setAttribute(folder, "unix:uid", 4321);
            assertTrue(loaded(probe()).startsWith(temp), folder.toString());
            Files.setAttribute(folder, "unix:uid", 0);
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void usesAnOpenFolderOnlyIfTheUserVouchesForIt() throws Exception {
        chmod(cache, "rwxrwxrwx");
        chmod(temp, "rwxrwxrwx");
        Path runtime = Files.createDirectory(scratch.resolve("runtime"));
        Fork probe = probe().env("XDG_RUNTIME_DIR", runtime.toString());
        assertTrue(loaded(probe).startsWith(runtime));
        assertTrue(loaded(probe.options("-Dferrocl.tmpdir=" + temp)).startsWith(temp));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void worksWithAReadOnlyHomeAndNoexecTemp() throws Exception {
        Path runtime = Files.createDirectory(scratch.resolve("runtime"));
        Path java = Files.createDirectories(scratch.resolve("jdk/bin")).resolve("java");
        Files.writeString(java, """
                #!/bin/sh
                exec unshare --map-root-user --mount sh -ec '
                    mount -t tmpfs -o ro,mode=700 none "$CACHE"
                    mount -t tmpfs -o noexec,mode=1777 none "$TEMP"
                    echo mounted
                    exec "$JDK/bin/java" "$@"' sh "$@"
                """);
        chmod(java, "rwx------");
        Fork.Result result = probe().jdk(scratch.resolve("jdk"))
                .env("JDK", System.getProperty("java.home"))
                .env("CACHE", cache.toString())
                .env("TEMP", temp.toString())
                .env("XDG_RUNTIME_DIR", runtime.toString())
                .run();
        assumeTrue(result.output().startsWith("mounted"), "no mount namespace: " + result.output());
        assertTrue(result.output().contains(LOADED + runtime), result.output());
    }

    @Test
    void refusesALibraryThatIsNotTheJarsOwnAndListsWhatItTried() throws Exception {
        Map<String, byte[]> files = Jars.contents(List.of(Jars.core()));
        files.forEach((name, bytes) -> {
            if (name.contains("/natives/")) {
                bytes[bytes.length / 2]++;
            }
        });
        Path jar = Jars.write(scratch.resolve("damaged.jar"), files);
        String output = failure(probe(jar));
        for (String part : List.of(cache.toString(), temp + ": ", "is damaged", "-Dferrocl.library=")) {
            assertTrue(output.contains(part), output);
        }
        try (Stream<Path> left = Files.walk(scratch)) {
            assertEquals(List.of(jar), left.filter(Files::isRegularFile).toList());
        }
    }

    @Test
    void aPropertyNamesAnotherLibrary() throws Exception {
        Path copy = Files.copy(loaded(probe()), scratch.resolve(System.mapLibraryName("mine")));
        assertEquals(copy, loaded(probe().options("-Dferrocl.library=" + copy)));
        String output = failure(probe().options("-Dferrocl.library=" + copy + ".absent"));
        assertTrue(output.contains("cannot load -Dferrocl.library=" + copy + ".absent"), output);
    }

    @Test
    void namesThePlatformsThatTheJarHas() throws Exception {
        String output = failure(probe().options("-Dos.arch=riscv64"));
        assertTrue(output.matches("(?s).*no native library for \\w+-riscv64, only for: \\w+-\\w+.*"), output);
    }

    @Test
    void explainsRelocation() throws Exception {
        Map<String, byte[]> moved = new HashMap<>();
        Jars.contents(List.of(Jars.core()))
                .forEach((name, bytes) -> moved.put(
                        relocate(name), relocate(new String(bytes, ISO_8859_1)).getBytes(ISO_8859_1)));
        Path jar = Jars.write(scratch.resolve("relocated.jar"), moved);
        String output = failure(Fork.of("my.shadowed.Doctor").classPath(jar.toString()));
        assertTrue(output.contains("Leave org.ferrocl out of the relocation"), output);
    }

    /** To a name of the same length, so that class files stay valid. */
    private static String relocate(String text) {
        return text.replace("org/ferrocl", "my/shadowed").replace("org.ferrocl", "my.shadowed");
    }

    private Fork probe() throws Exception {
        return probe(Jars.core());
    }

    private Fork probe(Path jar) throws Exception {
        return Fork.of(Probe.class)
                .classPath(Jars.path(List.of(jar, Jars.testClasses())))
                .env("XDG_CACHE_HOME", cache.toString())
                .env("LOCALAPPDATA", cache.toString())
                .options("-Djava.io.tmpdir=" + temp);
    }

    private static Path loaded(Fork probe) {
        String output = probe.succeed();
        return Path.of(
                output.substring(output.indexOf(LOADED) + LOADED.length()).strip());
    }

    private static String failure(Fork probe) {
        Fork.Result result = probe.run();
        assertNotEquals(0, result.exitCode(), result.output());
        return result.output();
    }

    private static Object identity(Path file) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        return Arrays.asList(attributes.fileKey(), attributes.creationTime());
    }

    private static void chmod(Path path, String permissions) throws IOException {
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }
}
