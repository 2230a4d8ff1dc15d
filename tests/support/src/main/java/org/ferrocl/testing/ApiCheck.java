package org.ferrocl.testing;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_ANNOTATION;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACC_VARARGS;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.tree.ClassNode;

/** Finds where a program written against a stock jar would fail to link or to compile against its replacement. */
public final class ApiCheck {
    private final ClassFiles stock;
    private final ClassFiles ours;
    private final List<Gap> gaps = new ArrayList<>();
    private int types;
    private int members;

    /** One thing that the replacement lacks. {@code member} is a name and descriptor, or empty for the type itself. */
    public record Gap(String type, String member, String problem) {
        @Override
        public String toString() {
            return type + (member.isEmpty() ? "" : "." + member) + ": " + problem;
        }
    }

    /** The gaps, and how many types and members (inherited ones included) were compared. */
    public record Report(int types, int members, List<Gap> gaps) {}

    private ApiCheck(ClassFiles stock, ClassFiles ours) {
        this.stock = stock;
        this.ours = ours;
    }

    /**
     * Compares the public and protected API of the stock classes whose binary names {@code wanted} accepts.
     *
     * @param stockClassPath the stock jars, and those that they depend on
     * @param ourClassPath the jars or folders of the replacement, and those that it depends on
     */
    public static Report compare(String stockClassPath, String ourClassPath, Predicate<String> wanted) {
        try (ClassFiles stock = new ClassFiles(entries(stockClassPath));
                ClassFiles ours = new ClassFiles(entries(ourClassPath))) {
            ApiCheck check = new ApiCheck(stock, ours);
            for (String name : classesIn(entries(stockClassPath))) {
                if (wanted.test(name.replace('/', '.')) && stock.isVisible(name)) {
                    check.compareType(stock.find(name).orElseThrow());
                }
            }
            return new Report(check.types, check.members, List.copyOf(check.gaps));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Path> entries(String classPath) {
        return Stream.of(classPath.split(File.pathSeparator)).map(Path::of).toList();
    }

    private static Set<String> classesIn(List<Path> jars) throws IOException {
        Set<String> names = new TreeSet<>();
        for (Path jar : jars) {
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                zip.stream()
                        .map(ZipEntry::getName)
                        .filter(name -> name.endsWith(".class"))
                        .forEach(name -> names.add(name.substring(0, name.length() - ".class".length())));
            }
        }
        return names;
    }

    private void compareType(ClassNode theirs) {
        types++;
        ClassNode mine = ours.find(theirs.name).orElse(null);
        if (mine == null || !ours.isVisible(mine.name)) {
            report(theirs, "", mine == null ? "missing" : "not visible");
            return;
        }
        Map<String, Member> expected = Member.allOf(theirs, stock);
        Map<String, Member> found = Member.allOf(mine, ours);
        boolean constructible = expected.values().stream().anyMatch(m -> m.isConstructor() && isApi(m));
        int before = ClassFiles.modifiers(theirs);
        boolean extensible = (before & ACC_FINAL) == 0 && (constructible || (before & ACC_INTERFACE) != 0);

        int fixed = ACC_INTERFACE | ACC_ENUM | ACC_ANNOTATION | ACC_STATIC;
        int barred = (extensible ? ACC_FINAL : 0) | (constructible ? ACC_ABSTRACT : 0);
        compareModifiers(theirs, "", before, ClassFiles.modifiers(mine), fixed, barred);
        compareSupertypes(theirs, mine);
        for (Member member : expected.values()) {
            if (isApi(member) && !member.owner().name.startsWith("java/")) {
                compareMember(theirs, member, found.get(member.key()), extensible);
            }
        }
        for (Member member : found.values()) {
            if (extensible && member.is(ACC_ABSTRACT) && !expected.containsKey(member.key())) {
                report(theirs, member.key(), "new abstract method");
            }
        }
    }

    private static boolean isApi(Member member) {
        return ClassFiles.isVisible(member.modifiers()) && !member.is(ACC_SYNTHETIC);
    }

    private void compareSupertypes(ClassNode theirs, ClassNode mine) {
        Set<String> lineage = ours.lineage(mine.name);
        for (String supertype : stock.lineage(theirs.name)) {
            if (stock.isVisible(supertype) && !lineage.contains(supertype)) {
                report(theirs, "", "not a subtype of " + supertype.replace('/', '.'));
            }
        }
        List<String> expected = GenericSignature.partsOf(theirs);
        if (!GenericSignature.partsOf(mine).get(0).equals(expected.get(0))) {
            report(theirs, "", "type parameters should be " + expected.get(0));
        }
        Set<String> inherited = lineage.stream()
                .flatMap(name -> ours.find(name).stream())
                .flatMap(node -> GenericSignature.partsOf(node).stream())
                .collect(Collectors.toSet());
        for (String supertype : expected.subList(1, expected.size())) {
            if (stock.isVisible(supertype.substring(1, supertype.indexOf('<'))) && !inherited.contains(supertype)) {
                report(theirs, "", "supertype should be " + supertype);
            }
        }
    }

    private void compareMember(ClassNode type, Member theirs, Member mine, boolean extensible) {
        members++;
        String key = theirs.key();
        if (mine == null || !ClassFiles.isVisible(mine.modifiers())) {
            report(type, key, mine == null ? "missing" : "not visible");
            return;
        }
        boolean overridable = extensible && !theirs.is(ACC_STATIC);
        int barred = !theirs.isMethod() ? ACC_FINAL : overridable ? ACC_FINAL | ACC_ABSTRACT : 0;
        compareModifiers(type, key, theirs.modifiers(), mine.modifiers(), ACC_STATIC, barred);
        if (theirs.constant() != null && !theirs.constant().equals(mine.constant())) {
            report(type, key, "constant " + mine.constant() + " should be " + theirs.constant());
        }
        if (!checked(theirs, stock).equals(checked(mine, ours))) {
            report(type, key, "throws " + checked(mine, ours) + ", not " + checked(theirs, stock));
        }
        // Old binaries link to a bridge, while source sees the method behind it.
        if (mine.is(ACC_SYNTHETIC)) {
            return;
        }
        if (theirs.isMethod() && theirs.is(ACC_VARARGS) && !mine.is(ACC_VARARGS)) {
            report(type, key, "not varargs");
        }
        if (!GenericSignature.of(theirs).equals(GenericSignature.of(mine))) {
            report(type, key, "signature " + GenericSignature.of(mine) + " should be " + GenericSignature.of(theirs));
        }
    }

    /** Reports a loss of {@code public}, a change to a {@code fixed} modifier, and a gain of a {@code barred} one. */
    private void compareModifiers(ClassNode type, String member, int before, int after, int fixed, int barred) {
        int gained = after & ~before;
        if ((before & ~after & ACC_PUBLIC) != 0) {
            report(type, member, "not public");
        }
        if (((before ^ after) & fixed) != 0) {
            report(type, member, ((before ^ after) & fixed) == ACC_STATIC ? "static differs" : "kind differs");
        }
        if ((gained & barred & ACC_FINAL) != 0) {
            report(type, member, "made final");
        }
        if ((gained & barred & ACC_ABSTRACT) != 0) {
            report(type, member, "made abstract");
        }
    }

    private static Set<String> checked(Member member, ClassFiles classes) {
        return member.thrown().stream()
                .filter(thrown -> classes.lineage(thrown).stream()
                        .noneMatch(Set.of("java/lang/RuntimeException", "java/lang/Error")::contains))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private void report(ClassNode type, String member, String problem) {
        gaps.add(new Gap(type.name.replace('/', '.'), member, problem));
    }
}
