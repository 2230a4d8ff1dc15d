package org.ferrocl.testing;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.signature.SignatureReader;
import org.objectweb.asm.signature.SignatureWriter;
import org.objectweb.asm.tree.ClassNode;

/** Rewrites generic signatures with their type variables numbered, since no caller depends on their names. */
final class GenericSignature extends SignatureWriter {
    private final List<String> variables = new ArrayList<>();

    private GenericSignature() {}

    /** A member's signature, or "erased" if it has none. */
    static String of(Member member) {
        return member.signature() == null ? "erased" : new GenericSignature().rewrite(member.signature());
    }

    /** A class's type parameters with their bounds, followed by each direct supertype that takes type arguments. */
    static List<String> partsOf(ClassNode type) {
        List<String> parts = new ArrayList<>(List.of(""));
        if (type.signature == null) {
            return parts;
        }
        String text = new GenericSignature().rewrite(type.signature);
        parts.clear();
        if (!text.startsWith("<")) {
            parts.add("");
        }
        for (int start = 0, depth = 0, i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            depth += c == '<' ? 1 : c == '>' ? -1 : 0;
            if (depth == 0 && (c == ';' || parts.isEmpty())) {
                parts.add(text.substring(start, i + 1));
                start = i + 1;
            }
        }
        parts.removeIf(part -> part.startsWith("L") && !part.contains("<"));
        return parts;
    }

    private String rewrite(String signature) {
        new SignatureReader(signature).accept(this);
        // Thrown types are compared apart, as only the checked ones matter.
        return toString().replaceFirst("\\^.*", "");
    }

    @Override
    public void visitFormalTypeParameter(String name) {
        super.visitFormalTypeParameter(number(name));
    }

    @Override
    public void visitTypeVariable(String name) {
        super.visitTypeVariable(number(name));
    }

    private String number(String variable) {
        if (!variables.contains(variable)) {
            variables.add(variable);
        }
        return Integer.toString(variables.indexOf(variable));
    }
}
