package org.ferrocl;

/** An OpenCL object. Using one after its release throws; a release during a use waits for nobody and harms nobody. */
public abstract class Resource {
    final Dialect dialect;
    final Handle handle;
    final long id;

    Resource(Dialect dialect, Handle handle) {
        this.dialect = dialect;
        this.handle = handle;
        this.id = handle.id;
        // Made while another thread released the parent: as if it had been made just before.
        if (!handle.attach() && dialect.cascades()) {
            handle.releaseQuietly(false);
        } else if (handle.kind == Kind.EVENT || (dialect.collects() && handle.kind.compareTo(Kind.DEVICE) < 0)) {
            handle.ticket = Reaper.whenUnreachable(this, handle);
        }
    }

    /** The driver's handle. */
    public final long id() {
        return id;
    }

    public final boolean isReleased() {
        return handle.isReleased();
    }

    /** Releases the object, and those made from it if the dialect cascades. Returns false if it was released already. */
    public final boolean release() {
        try {
            return handle.release(dialect.cascades());
        } catch (DriverException e) {
            throw failure(e);
        }
    }

    /** Throws if the object is released. */
    public final void requireLive() {
        if (isReleased()) {
            throw released();
        }
    }

    /** The object's own {@code clGet*Info}. */
    public final Info info() {
        return new Info(this, Info.Source.OBJECT, 0);
    }

    /** A value of up to eight bytes from the object's own {@code clGet*Info}, without a sign. */
    public final long number(int name) {
        enter();
        try {
            return queryNumber(name);
        } catch (DriverException e) {
            throw queryFailure(e, name);
        } finally {
            leave();
        }
    }

    abstract long queryNumber(int name) throws DriverException;

    abstract byte[] queryBytes(int name) throws DriverException;

    final RuntimeException queryFailure(DriverException e, int name) {
        String rule = e.status == Status.PROFILING_INFO_NOT_AVAILABLE
                ? "; times need a complete command on a queue with profiling enabled"
                : "";
        return e.in(dialect, "query 0x" + Integer.toHexString(name) + " of " + this + rule);
    }

    /** Keeps the driver's object until {@link #leave}. */
    final void enter() {
        if (!handle.enter()) {
            enterReleased();
        }
    }

    void enterReleased() {
        throw released();
    }

    final void leave() {
        handle.leave();
    }

    final RuntimeException released() {
        return dialect.error(handle.kind.invalid, this + " is used after it was released");
    }

    final RuntimeException failure(DriverException e) {
        return e.in(dialect, toString());
    }

    final RuntimeException refusal(int status, String function, String details) {
        return Status.error(dialect, status, function, details);
    }

    @Override
    public String toString() {
        return handle.toString();
    }
}
