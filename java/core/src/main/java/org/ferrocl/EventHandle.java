package org.ferrocl;

/** An event's lifetime. It knows its context for the live-object report, without being its child. */
class EventHandle extends Handle {
    private final Handle context;

    EventHandle(long id, Handle context) {
        super(Kind.EVENT, id, null);
        this.context = context;
    }

    @Override
    Handle context() {
        return context;
    }

    /** Counts the users that are listeners. */
    void countListeners(int change) {}

    void setStatus(int status) throws DriverException {
        Cl.clSetUserEventStatus(id, status);
    }
}
