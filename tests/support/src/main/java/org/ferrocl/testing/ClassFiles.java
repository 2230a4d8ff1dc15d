package org.ferrocl.testing;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InnerClassNode;

/** The declarations on a class path and in the JDK, read without loading a class. Names are internal ones. */
final class ClassFiles implements AutoCloseable {
    private final URLClassLoader resources;
    private final Map<String, Optional<ClassNode>> read = new HashMap<>();

    ClassFiles(List<Path> classPath) {
        resources = new URLClassLoader(
                classPath.stream().map(ClassFiles::url).toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }

    Optional<ClassNode> find(String name) {
        return read.computeIfAbsent(name, this::read);
    }

    /** A type, its superclasses and then its interfaces: the order in which the JVM looks for a member. */
    Set<String> lineage(String name) {
        Set<String> types = new LinkedHashSet<>();
        for (String type = name; type != null; ) {
            types.add(type);
            type = find(type).map(node -> node.superName).orElse(null);
        }
        for (String type : List.copyOf(types)) {
            find(type).ifPresent(node -> node.interfaces.forEach(implemented -> types.addAll(lineage(implemented))));
        }
        return types;
    }

    /** Whether code in another package can name a type. One that is off the class path is taken to be public. */
    boolean isVisible(String name) {
        return find(name)
                .map(node -> isVisible(modifiers(node))
                        && nesting(node)
                                .map(nested -> nested.outerName != null && isVisible(nested.outerName))
                                .orElse(true))
                .orElse(true);
    }

    static boolean isVisible(int modifiers) {
        return (modifiers & (Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)) != 0;
    }

    /** The modifiers as the source gave them, which a nested class keeps apart from its own flags. */
    static int modifiers(ClassNode node) {
        return nesting(node).map(nested -> nested.access).orElse(node.access);
    }

    private static Optional<InnerClassNode> nesting(ClassNode node) {
        return node.innerClasses.stream()
                .filter(nested -> nested.name.equals(node.name))
                .findFirst();
    }

    private Optional<ClassNode> read(String name) {
        try (InputStream bytes = resources.getResourceAsStream(name + ".class")) {
            if (bytes == null) {
                return Optional.empty();
            }
            ClassNode node = new ClassNode();
            new ClassReader(bytes).accept(node, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
            return Optional.of(node);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static URL url(Path entry) {
        try {
            return entry.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new IllegalArgumentException(e);
        }
    }

    @Override
    public void close() throws IOException {
        resources.close();
    }
}
