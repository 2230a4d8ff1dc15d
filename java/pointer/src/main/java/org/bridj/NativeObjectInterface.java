package org.bridj;

/** Marks the Java views of objects in native memory. */
public interface NativeObjectInterface {}
