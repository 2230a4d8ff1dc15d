package org.ferrocl.safety;

import com.jogamp.opencl.CLResource;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** How far the release of an object has come, as the model sees it. A parent's release counts for its children. */
final class Fate {
    private final Fate parent;

    /** Mapped memory is touched without any call, so the model itself keeps that apart from releases. */
    private final ReadWriteLock mappings;

    private volatile boolean begun;
    private volatile boolean ended;

    Fate(Fate parent) {
        this.parent = parent;
        this.mappings = parent == null ? new ReentrantReadWriteLock() : parent.mappings;
    }

    /** Whether a call that uses the object may be refused. */
    boolean isDoomed() {
        return begun || (parent != null && parent.isDoomed());
    }

    /** Whether it must be. */
    boolean isGone() {
        return ended || (parent != null && parent.isGone());
    }

    /** Releases the object, unless another thread has come first. */
    void release(CLResource object) {
        mappings.writeLock().lock();
        try {
            if (begun) {
                return;
            }
            begun = true;
        } finally {
            mappings.writeLock().unlock();
        }
        try {
            object.release();
            ended = true;
        } catch (RuntimeException e) {
            if (parent == null
                    || !parent.isDoomed()
                    || !String.valueOf(e.getMessage()).contains("already released")) {
                throw e;
            }
        }
    }

    /** Runs the action unless the object is doomed, and holds off its release meanwhile. */
    void ifAlive(Runnable action) {
        mappings.readLock().lock();
        try {
            if (!isDoomed()) {
                action.run();
            }
        } finally {
            mappings.readLock().unlock();
        }
    }
}
