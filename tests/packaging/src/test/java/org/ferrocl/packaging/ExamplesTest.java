package org.ferrocl.packaging;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import org.ferrocl.examples.Sharpen;
import org.ferrocl.examples.Squares;
import org.ferrocl.testing.Fork;
import org.ferrocl.testing.Jdks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The examples, run from the jars in each way that users deploy them. */
class ExamplesTest {
    private static final String SQUARED = "4 squared is 16.0";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {8, 17, 25})
    void sharpensOnJdk(int version) throws IOException {
        Fork fork = sharpen(noise()).jdk(Jdks.home(version));
        // JDK 8's own image code fails the JNI checks.
        String output = fork.options(version == 8 ? "-XX:-CheckJNICalls" : "--enable-native-access=ALL-UNNAMED")
                .succeed();
        assertTrue(output.contains("all 2,257 pixels equal plain Java's"), output);
        assertFalse(output.contains("WARNING"), output);
        assertEquals(61, ImageIO.read(folder.resolve("out.png").toFile()).getWidth());
    }

    @Test
    void anUnreadablePictureGetsOneLine() throws IOException {
        Path text = Files.writeString(folder.resolve("notes.png"), "no picture");
        assertFailsBriefly(sharpen(text), "Cannot read " + text);
    }

    @Test
    void aMissingDriverGetsOneLine() throws IOException {
        Fork fork = sharpen(noise())
                .env("FERROCL_OPENCL", folder.resolve("absent.so").toString());
        assertFailsBriefly(fork, "Install your GPU vendor's driver");
    }

    @Test
    void runsFromAShadedJarOnJdk8() throws IOException {
        Path shaded = Jars.write(folder.resolve("all.jar"), Jars.contents(Jars.all()));
        String output = Fork.of(Squares.class)
                .jdk(Jdks.home(8))
                .classPath(shaded.toString())
                .env("XDG_CACHE_HOME", folder.toString())
                .succeed();
        assertTrue(output.contains(SQUARED), output);
    }

    @Test
    void runsSilentlyFromTheModulePath() {
        String output = Fork.of("--module", "org.ferrocl.examples/" + Squares.class.getName())
                .jdk(Jdks.home(25))
                .classPath(folder.toString())
                .options("--module-path", Jars.path(Jars.all()), "--enable-native-access=org.ferrocl.core")
                .env("XDG_CACHE_HOME", folder.toString())
                .succeed();
        assertTrue(output.contains(SQUARED), output);
        assertFalse(output.contains("WARNING"), output);
    }

    private void assertFailsBriefly(Fork fork, String message) {
        Fork.Result result = fork.options("-XX:-CheckJNICalls").run();
        List<String> lines = result.output().lines().toList();
        assertEquals(1, result.exitCode(), result.output());
        assertEquals(1, lines.size(), result.output());
        assertTrue(lines.get(0).contains(message), result.output());
        assertFalse(Files.exists(folder.resolve("out.png")));
    }

    private Fork sharpen(Path picture) {
        return Fork.of(Sharpen.class, folder.resolve("out.png").toString(), picture.toString())
                .classPath(Jars.path(Jars.all()));
    }

    /** Of a size that no work-group divides, with every opacity. */
    private Path noise() throws IOException {
        BufferedImage image = new BufferedImage(61, 37, BufferedImage.TYPE_INT_ARGB);
        image.setRGB(0, 0, 61, 37, new Random(1).ints(61 * 37).toArray(), 0, 61);
        Path file = folder.resolve("bruit à gauche.png");
        ImageIO.write(image, "png", file.toFile());
        return file;
    }
}
