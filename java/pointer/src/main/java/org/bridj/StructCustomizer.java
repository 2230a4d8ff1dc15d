package org.bridj;

/** The default of {@link org.bridj.ann.Struct#customizer}. A struct that names another needs the real BridJ. */
public class StructCustomizer {
    public StructCustomizer() {}
}
