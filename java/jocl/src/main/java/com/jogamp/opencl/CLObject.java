package com.jogamp.opencl;

/** An OpenCL object that has a handle and, as a rule, a context. */
public abstract class CLObject {
    /** The driver's handle, for the low-level interface and other libraries. */
    public final long ID;

    protected CLContext context;

    CLObject(CLContext context, long id) {
        this.context = context;
        ID = id;
    }

    public CLContext getContext() {
        return context;
    }

    public CLPlatform getPlatform() {
        return context.getPlatform();
    }

    /** The driver's handle. */
    public long getID() {
        return ID;
    }

    @Override
    public String toString() {
        return getClass().getSimpleName() + " [id: " + ID + " context: " + context + "]";
    }
}
