package org.ferrocl;

/** A kernel's lifetime. Its calls take a lock in place of counting as users. */
final class KernelHandle extends Handle {
    final SeatedLock lock = new SeatedLock();

    /** Null, or the objects among its arguments. Guarded by the lock. */
    Bundle bundle;

    KernelHandle(long id, Handle program) {
        super(Kind.KERNEL, id, program);
    }

    void unbundle() {
        Bundle old = bundle;
        if (old != null) {
            bundle = null;
            old.releaseQuietly(false);
        }
    }

    /** Waits for a call that saw the kernel live. */
    @Override
    void destroy() throws DriverException {
        lock.lock();
        try {
            unbundle();
            super.destroy();
        } finally {
            lock.unlock();
        }
    }
}
