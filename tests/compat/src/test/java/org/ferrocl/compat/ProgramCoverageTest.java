package org.ferrocl.compat;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Keeps the differential test honest: its program must call the whole high-level API. */
class ProgramCoverageTest {
    private static final Pattern HIGH_LEVEL = Pattern.compile("com/jogamp/opencl/(util/(concurrent/)?)?\\w+");

    /** The program calls these through reflection, or the library calls them. */
    private static final Pattern INDIRECT =
            Pattern.compile("((get|is|has)[A-Z]\\w*|toString|size|capacity|position|hashCode)\\(\\).*|equals\\(.*");

    /** What stock cannot run on PoCL, and the reports on the library itself. tests/jocl covers them. */
    private static final Pattern LEFT_OUT = Pattern.compile(".*(GL|putMapImage|JoclVersion|JOCLVersion|CLInfo).*");

    @Test
    void theProgramCallsEveryPublicMethodThatBothReleasesHave() throws IOException {
        Set<String> called = new HashSet<>();
        for (String folder : Release.JOCL_2_3_2.path("program").split(File.pathSeparator, -1)) {
            if (Files.exists(Path.of(folder))) {
                classes(Path.of(folder))
                        .forEach(type -> type.methods.forEach(method ->
                                method.instructions.forEach(instruction -> called.addAll(targets(instruction)))));
            }
        }
        Set<String> api = highLevelMethods(Release.JOCL_2_3_2);
        api.retainAll(highLevelMethods(Release.JOCL_2_6_0));
        assertTrue(api.size() > 250, "the stock jars were read");

        api.removeIf(method -> called.contains(method.substring(method.indexOf('.') + 1)));
        assertEquals("", String.join("\n", api));
    }

    private static List<String> targets(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            return List.of(key(call.name, call.desc));
        }
        if (instruction instanceof InvokeDynamicInsnNode reference
                && reference.bsmArgs.length > 1
                && reference.bsmArgs[1] instanceof Handle target) {
            return List.of(key(target.getName(), target.getDesc()));
        }
        return List.of();
    }

    private static String key(String name, String descriptor) {
        return name + descriptor.substring(0, descriptor.indexOf(')') + 1);
    }

    private static Set<String> highLevelMethods(Release release) throws IOException {
        Set<String> methods = new TreeSet<>();
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(release.path("jocl")))) {
            for (ClassNode type : classes(jar.getPath("/"))) {
                for (MethodNode method : type.methods) {
                    String key = key(method.name, method.desc);
                    if (HIGH_LEVEL.matcher(type.name).matches()
                            && (type.access & method.access & Opcodes.ACC_PUBLIC) != 0
                            && (method.access & (Opcodes.ACC_SYNTHETIC | Opcodes.ACC_ABSTRACT)) == 0
                            && !INDIRECT.matcher(key).matches()
                            && !LEFT_OUT.matcher(type.name + key).matches()) {
                        methods.add(type.name + "." + key);
                    }
                }
            }
        }
        return methods;
    }

    private static List<ClassNode> classes(Path root) throws IOException {
        List<ClassNode> classes = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                ClassNode type = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(type, ClassReader.SKIP_DEBUG);
                classes.add(type);
            }
        }
        return classes;
    }
}
