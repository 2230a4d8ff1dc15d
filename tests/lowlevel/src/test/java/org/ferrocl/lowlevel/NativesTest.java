package org.ferrocl.lowlevel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Every native has an export, which passes its arguments on in order. */
class NativesTest {
    private record Native(String owner, String name, String descriptor) {
        String symbol() {
            return "Java_" + (owner + "/" + name).replace("_", "_1").replace('/', '_');
        }
    }

    @ParameterizedTest
    @CsvSource({"STOCK_2_3_2, 87", "STOCK_2_6_0, 301", "OURS_WITH_GLUEGEN_2_6_0, 114"})
    void theLibraryExportsEveryNative(Jocl jocl, int count, @TempDir Path folder) throws Exception {
        List<Native> natives = natives(jocl);
        assertEquals(count, natives.size());
        Set<String> exports = exports(folder);
        assertEquals(
                List.of(),
                natives.stream().filter(n -> !exports.contains(n.symbol())).toList());
    }

    @Test
    void ourJarDeclaresNativesAsJogAmpsDo() throws IOException {
        List<Native> ours = natives(Jocl.OURS_WITH_GLUEGEN_2_6_0);
        ours.removeAll(natives(Jocl.STOCK_2_3_2));
        ours.removeAll(natives(Jocl.STOCK_2_6_0));
        assertEquals(List.of(), ours);
    }

    @ParameterizedTest
    @CsvSource({
        "STOCK_2_3_2, CLImpl, 102",
        "STOCK_2_6_0, CLImpl11 CLImpl12 CLImpl20, 101 121 137",
        "OURS_WITH_GLUEGEN_2_6_0, CLImpl CLImpl20, 102 138"
    })
    void argumentsReachTheDriverInOrder(Jocl jocl, String implementations, String methodCounts) {
        String[] names = implementations.split(" ", -1);
        String output = jocl.run(ArgumentOrder.class, names).withTestDriver().succeed();
        assertFalse(output.contains("failed "), output);
        for (int i = 0; i < names.length; i++) {
            assertTrue(output.contains(names[i] + " passed " + methodCounts.split(" ", -1)[i] + "\n"), output);
        }
    }

    private static List<Native> natives(Jocl jocl) throws IOException {
        List<Native> natives = new ArrayList<>();
        try (ZipFile jar = new ZipFile(jocl.jars().split(File.pathSeparator, -1)[0])) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().endsWith(".class")) {
                    ClassNode type = new ClassNode();
                    try (InputStream bytes = jar.getInputStream(entry)) {
                        new ClassReader(bytes).accept(type, ClassReader.SKIP_CODE);
                    }
                    type.methods.stream()
                            .filter(method -> (method.access & Opcodes.ACC_NATIVE) != 0)
                            .forEach(method -> natives.add(new Native(type.name, method.name, method.desc)));
                }
            }
        }
        return natives;
    }

    /** The dynamic symbols of the library in the natives jar. */
    private static Set<String> exports(Path folder) throws IOException, InterruptedException {
        Path library = folder.resolve("libjocl.so");
        try (ZipFile jar = new ZipFile(Jocl.path("natives"))) {
            Files.copy(jar.getInputStream(jar.getEntry("natives/linux-amd64/libjocl.so")), library);
        }
        Process nm =
                new ProcessBuilder("nm", "-D", "--defined-only", "--format=just-symbols", library.toString()).start();
        String symbols = new String(nm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, nm.waitFor());
        return symbols.lines().collect(Collectors.toSet());
    }
}
