package com.nativelibs4java.opencl;

import org.bridj.Pointer;
import org.bridj.TypedPointer;
import org.ferrocl.Resource;

/** The wrapper of an OpenCL object. Two wrappers of one live object are equal. */
abstract class CLAbstractEntity {
    protected static CLInfoGetter infos = CLInfoGetter.OBJECT;

    private long entity;
    private boolean released;

    protected CLAbstractEntity(long entity) {
        this.entity = entity;
    }

    /** Fills {@code out}, from its start, with the objects' handles. */
    public static <E extends TypedPointer, A extends CLAbstractEntity> Pointer<E> getEntities(
            A[] objects, Pointer<E> out) {
        for (int i = 0; i < objects.length; i++) {
            out.setSizeTAtIndex(i, objects[i].getEntity());
        }
        return out;
    }

    abstract Resource resource();

    long getEntity() {
        Resource resource = resource();
        resource.requireLive();
        return resource.id();
    }

    protected void setEntity(long entity) {
        this.entity = entity;
    }

    /** Releases the object now. Commands that use it, and objects made from it, go on working. */
    public synchronized void release() {
        if (released) {
            throw new IllegalStateException("This " + getClass().getSimpleName() + " has already been released");
        }
        released = true;
        clear();
    }

    /** Gives up this wrapper's share of the object. */
    protected void clear() {
        resource().release();
    }

    @Override
    public int hashCode() {
        return Long.hashCode(entity);
    }

    @Override
    @SuppressWarnings("EqualsGetClass") // Handles of different kinds may coincide.
    public boolean equals(Object other) {
        if (other == null || other.getClass() != getClass()) {
            return false;
        }
        // The driver may give a released object's handle to a new one.
        CLAbstractEntity that = (CLAbstractEntity) other;
        return this == other || (entity != 0 && entity == that.entity && !released && !that.released);
    }
}
