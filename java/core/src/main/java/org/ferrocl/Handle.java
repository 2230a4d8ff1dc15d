package org.ferrocl;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;

/**
 * The lifetime of one driver object. It never refers to its {@link Resource}, so it can outlive it.
 *
 * <p>One atomic word holds a released bit and a count of users. A call is a user while it runs, and its children are one
 * for as long as any exists. The last one out of a released handle destroys the object, so no call meets a
 * dangling one, and children always go before their parent.
 *
 * <p>A thread that makes many calls counts them in a {@link Seat} instead, which is one user until it is vacant.
 */
class Handle implements Runnable {
    private static final int RELEASED = Integer.MIN_VALUE;
    private static final AtomicIntegerFieldUpdater<Handle> STATE =
            AtomicIntegerFieldUpdater.newUpdater(Handle.class, "state");
    private static final AtomicReferenceFieldUpdater<Handle, Seat> SEAT =
            AtomicReferenceFieldUpdater.newUpdater(Handle.class, Seat.class, "seat");

    final Kind kind;
    final long id;
    final Throwable origin = Diagnostics.origin();
    private volatile int state;
    private volatile Seat seat;

    /** The calls that had no seat. A race may lose some. */
    private int calls;

    private final Handle parent;
    Reaper.Ticket ticket;

    // The children, in a list that each can leave in constant time. A handle's lock guards its children's links.
    private Handle lastChild;
    private Handle previous;
    private Handle next;

    /** The bundles that this is in, or null. This handle's lock guards the set. */
    private volatile Set<Bundle> bundles;

    Handle(Kind kind, long id, Handle parent) {
        this.kind = kind;
        this.id = id;
        this.parent = parent;
    }

    /** Joins the parent, which the caller is using. Returns false if that has been released meanwhile. */
    final boolean attach() {
        if (parent == null) {
            return true;
        }
        synchronized (parent) {
            previous = parent.lastChild;
            if (previous != null) {
                previous.next = this;
            } else {
                parent.holdAgain();
            }
            parent.lastChild = this;
            return !parent.isReleased();
        }
    }

    private void detach() {
        boolean wasLast;
        synchronized (parent) {
            if (previous != null) {
                previous.next = next;
            }
            if (next != null) {
                next.previous = previous;
            } else {
                parent.lastChild = previous;
            }
            wasLast = parent.lastChild == null;
            previous = null;
            next = null;
        }
        if (wasLast) {
            parent.drop();
        }
    }

    final boolean isReleased() {
        return state < 0;
    }

    /** Becomes a user until this thread calls {@link #leave}, unless the handle is released. */
    final boolean enter() {
        Seat regular = seat;
        if (regular == null || !regular.enter()) {
            return enterUnseated(regular);
        } else if (isReleased()) {
            leave();
            return false;
        }
        return true;
    }

    private boolean enterUnseated(Seat regular) {
        if (regular != null && regular.isMine()) {
            dropIfVacant(regular);
        }
        if (!hold()) {
            return false;
        }
        if (Seat.isDue(++calls)) {
            unseat();
            holdAgain();
            if (!SEAT.compareAndSet(this, null, new Seat())) {
                drop();
            } else if (isReleased()) {
                unseat();
            }
        }
        return true;
    }

    final void leave() {
        Seat regular = seat;
        if (regular != null && regular.leave()) {
            dropIfVacant(regular);
        } else {
            drop();
        }
    }

    /** The seat goes now, or when its thread ends the call that it is in. */
    private void unseat() {
        Seat regular = seat;
        if (regular != null) {
            regular.close();
            dropIfVacant(regular);
        }
    }

    private void dropIfVacant(Seat regular) {
        if (regular.isVacant() && SEAT.compareAndSet(this, regular, null)) {
            drop();
        }
    }

    /** Becomes a user until any thread calls {@link #drop}, unless the handle is released. */
    final boolean hold() {
        for (int seen = state; seen >= 0; seen = state) {
            if (STATE.compareAndSet(this, seen, seen + 1)) {
                return true;
            }
        }
        return false;
    }

    /** The same even for a released handle, given that another user keeps it meanwhile. */
    final void holdAgain() {
        STATE.getAndIncrement(this);
    }

    final void drop() {
        if (dropWasLast()) {
            finishQuietly();
        }
    }

    private boolean dropWasLast() {
        int left = STATE.decrementAndGet(this);
        if (left < 0 && left != RELEASED) {
            lingers();
        }
        return left == RELEASED;
    }

    /** Runs each time that a released handle is left to fewer users. It may be destroyed meanwhile. */
    void lingers() {}

    /** Becomes a user of a released handle, if it has exactly that many. */
    final boolean holdIfLeftTo(int users) {
        return users > 0 && STATE.compareAndSet(this, RELEASED | users, RELEASED | (users + 1));
    }

    /** This thread only happens to be the last user; its own call went well. */
    private void finishQuietly() {
        try {
            finish();
        } catch (DriverException e) {
            Native.warn(e.function + " failed with " + Status.name(e.status) + " for " + this);
        }
    }

    /** Returns false if the handle was released already. */
    final boolean release(boolean cascade) throws DriverException {
        int seen;
        do {
            seen = state;
            if (seen < 0) {
                return false;
            }
        } while (!STATE.compareAndSet(this, seen, seen == 0 ? RELEASED : (seen + 1) | RELEASED));
        if (seen > 0) {
            unseat();
            releaseBundles();
            if (cascade) {
                releaseChildren();
            }
        }
        if (seen == 0 || dropWasLast()) {
            finish();
        }
        return true;
    }

    /** Makes the bundle a user until it calls {@link #quit}. The caller is a user. */
    final void join(Bundle bundle) {
        holdAgain();
        synchronized (this) {
            if (bundles == null) {
                bundles = new HashSet<>();
            }
            bundles.add(bundle);
        }
        if (isReleased()) {
            releaseBundles();
        }
    }

    final void quit(Bundle bundle) {
        synchronized (this) {
            bundles.remove(bundle);
        }
        drop();
    }

    private void releaseBundles() {
        if (bundles != null) {
            for (Bundle bundle : listBundles()) {
                bundle.releaseQuietly(false);
            }
        }
    }

    private synchronized List<Bundle> listBundles() {
        return new ArrayList<>(bundles);
    }

    final void releaseChildren() {
        List<Handle> children = children();
        for (Kind turn : Kind.values()) {
            for (Handle child : children) {
                if (child.kind == turn) {
                    child.releaseQuietly(true);
                }
            }
        }
    }

    /** Releases where nobody could act on a failure. */
    final void releaseQuietly(boolean cascade) {
        if (hold()) {
            try {
                release(cascade);
            } catch (DriverException e) {
                throw new AssertionError("a handle with a user is not destroyed", e);
            } finally {
                drop();
            }
        }
    }

    /** Releases a driver's object that has no handle. */
    static void discard(Kind kind, long id) {
        new Handle(kind, id, null).releaseQuietly(false);
    }

    /** Runs when the resource has become unreachable, on the reaper's thread or a program's. Neither may end a context. */
    @Override
    public final void run() {
        Handle context = context();
        if (context == this || !context.hold()) {
            Disposer.later(() -> releaseQuietly(false));
            return;
        }
        try {
            releaseQuietly(false);
        } finally {
            if (context.dropWasLast()) {
                Disposer.later(context::finishQuietly);
            }
        }
    }

    /** The handle of the object's context, or for a sub-device, of its root device. */
    Handle context() {
        return parent == null ? this : parent.context();
    }

    /** The children that the driver still has, newest first. */
    final synchronized List<Handle> children() {
        List<Handle> children = new ArrayList<>();
        for (Handle child = lastChild; child != null; child = child.previous) {
            children.add(child);
        }
        return children;
    }

    final boolean isOrHas(long wanted) {
        return id == wanted || children().stream().anyMatch(child -> child.isOrHas(wanted));
    }

    private void finish() throws DriverException {
        try {
            destroy();
        } finally {
            if (ticket != null) {
                ticket.cancel();
            }
            if (parent != null) {
                detach();
            }
        }
    }

    /** Gives the object back to the driver. Runs once, when nothing uses it. */
    void destroy() throws DriverException {
        kind.release(id);
    }

    /** The device memory that the object takes. */
    long bytes() {
        return 0;
    }

    @Override
    public String toString() {
        return kind.noun + " 0x" + Long.toHexString(id);
    }
}
