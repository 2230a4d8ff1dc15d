package org.ferrocl.bench.run;

import java.util.Arrays;
import java.util.List;

/** A library on a native. */
public enum Contender {
    FERROCL_JOCL("FerroCL JOCL", "JoclWithArrays", "ferrocl-jocl"),
    FERROCL_UNDER_JOCL("FerroCL under JOCL", "Jocl", "ferrocl-under-jocl"),
    JOCL("JOCL", "Jocl", "jocl"),
    FERROCL_LOW_LEVEL("FerroCL low level", "JoclLowLevel", "ferrocl-jocl"),
    FERROCL_UNDER_LOW_LEVEL("FerroCL under JOCL low level", "JoclLowLevel", "ferrocl-under-jocl"),
    LOW_LEVEL("JOCL low level", "JoclLowLevel", "jocl"),
    FERROCL_JAVACL("FerroCL JavaCL", "JavaClWithArrays", "ferrocl-javacl"),
    JAVACL("JavaCL", "JavaCl", "javacl"),
    FERROCL_UNDER_LWJGL2("FerroCL under LWJGL 2", "Lwjgl2", "ferrocl-under-lwjgl2"),
    LWJGL2("LWJGL 2", "Lwjgl2", "lwjgl2"),
    LWJGL3("LWJGL 3", "Lwjgl3", "lwjgl3"),
    ORG_JOCL("org.jocl", "OrgJocl", "org-jocl"),
    C("C", null, null),
    C_PINNED("C, pinned", null, null);

    public static final List<Contender> PEERS = List.of(JOCL, LOW_LEVEL, JAVACL, LWJGL2, LWJGL3, ORG_JOCL);

    public final String title;

    /** Its class in the package {@code binding}, or null for C. */
    final String binding;

    /** Where its jars and natives lie, under lib/. */
    final String folder;

    Contender(String title, String binding, String folder) {
        this.title = title;
        this.binding = binding;
        this.folder = folder;
    }

    /** The stock library that this one of ours replaces, or null. */
    public Contender replaced() {
        return switch (this) {
            case FERROCL_JOCL, FERROCL_UNDER_JOCL -> JOCL;
            case FERROCL_LOW_LEVEL, FERROCL_UNDER_LOW_LEVEL -> LOW_LEVEL;
            case FERROCL_JAVACL -> JAVACL;
            case FERROCL_UNDER_LWJGL2 -> LWJGL2;
            default -> null;
        };
    }

    public boolean isOurs() {
        return replaced() != null;
    }

    static List<Contender> allBut(Contender... others) {
        return Arrays.stream(values())
                .filter(it -> !List.of(others).contains(it))
                .toList();
    }
}
