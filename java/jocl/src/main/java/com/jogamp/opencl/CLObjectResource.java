package com.jogamp.opencl;

import org.ferrocl.Resource;

/** An object that is released. Its lifetime is that of the core's object, which twins share. */
abstract class CLObjectResource extends CLObject implements CLResource, AutoCloseable {
    private final Resource resource;

    CLObjectResource(CLContext context, Resource resource) {
        super(context, resource.id());
        this.resource = resource;
    }

    /** Releases this object and those made from it. Any later use throws, as does a second release. */
    @Override
    public void release() {
        try {
            if (!resource.release()) {
                throw new RuntimeException(getClass().getSimpleName() + " was already released.");
            }
        } finally {
            unlist();
        }
    }

    /** Takes this object, and those that went with it, off the lists that programs can read. */
    void unlist() {}

    /** The same as {@link #release}. */
    @Override
    public final void close() {
        release();
    }

    @Override
    public boolean isReleased() {
        return resource.isReleased();
    }

    /** Whether both stand for one OpenCL object. One that was given a released object's handle is another. */
    @Override
    public boolean equals(Object other) {
        return other instanceof CLObjectResource && resource == ((CLObjectResource) other).resource;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(ID);
    }
}
