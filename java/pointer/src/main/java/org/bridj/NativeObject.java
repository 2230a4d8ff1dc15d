package org.bridj;

/** A Java view of an object in native memory. The only kind here is {@link StructObject}. */
public abstract class NativeObject implements NativeObjectInterface {
    protected Pointer<? extends NativeObject> peer;

    NativeObject() {}

    /** A copy in memory of its own. */
    @Override
    public NativeObject clone() throws CloneNotSupportedException {
        return ((StructObject) this).copy();
    }
}
