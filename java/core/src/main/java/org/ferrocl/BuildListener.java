package org.ferrocl;

/** Keeps a program's listener from running under the program's lock, where it could not wait for another thread. */
final class BuildListener implements Listener {
    private final Runnable finished;
    private final Object lock;

    /** Only the building thread touches it. */
    private boolean postponed;

    BuildListener(Runnable finished, Object lock) {
        this.finished = finished;
        this.lock = lock;
    }

    @Override
    public void notified(int status, String message, byte[] data) {
        if (Thread.holdsLock(lock)) {
            postponed = true;
        } else {
            finished.run();
        }
    }

    /** Call once the lock is free. */
    void runIfPostponed() {
        if (postponed) {
            Uncaught.run(finished);
        }
    }
}
