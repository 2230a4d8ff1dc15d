package org.ferrocl.testing;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** A field, method or constructor. Its {@code key} is the name and descriptor by which compiled code links to it. */
record Member(ClassNode owner, String key, int modifiers, String signature, Object constant, List<String> thrown) {
    /** The members that a type declares or inherits, by key. */
    static Map<String, Member> allOf(ClassNode type, ClassFiles classes) {
        Map<String, Member> members = new LinkedHashMap<>();
        classes.lineage(type.name).stream()
                .flatMap(name -> classes.find(name).stream())
                .flatMap(Member::declaredBy)
                .filter(member -> member.owner.name.equals(type.name) || member.isInherited())
                .forEach(member -> members.merge(member.key, member, Member::prevailing));
        return members;
    }

    private static Stream<Member> declaredBy(ClassNode type) {
        return Stream.concat(
                type.fields.stream()
                        .map(f -> new Member(type, f.name + ":" + f.desc, f.access, f.signature, f.value, List.of())),
                type.methods.stream()
                        .map(m -> new Member(type, m.name + m.desc, m.access, m.signature, null, m.exceptions)));
    }

    /** The nearer member hides the farther, but for a default method that overrides another interface's. */
    private static Member prevailing(Member nearer, Member farther) {
        boolean overridden = nearer.inInterface()
                && nearer.is(Opcodes.ACC_ABSTRACT)
                && farther.inInterface()
                && !farther.is(Opcodes.ACC_ABSTRACT);
        return overridden ? farther : nearer;
    }

    boolean is(int modifier) {
        return (modifiers & modifier) != 0;
    }

    boolean isMethod() {
        return key.contains("(");
    }

    boolean isConstructor() {
        return key.startsWith("<init>");
    }

    private boolean inInterface() {
        return (owner.access & Opcodes.ACC_INTERFACE) != 0;
    }

    private boolean isInherited() {
        return !isConstructor() && !(inInterface() && isMethod() && is(Opcodes.ACC_STATIC));
    }
}
