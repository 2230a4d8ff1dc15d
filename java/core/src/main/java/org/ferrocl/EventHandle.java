package org.ferrocl;

/** An event's lifetime. It knows its context for the live-object report, without being its child. */
class EventHandle extends Handle {
    final Handle context;

    EventHandle(long id, Handle context) {
        super(Kind.EVENT, id, null);
        this.context = context;
    }

    void setStatus(int status) throws DriverException {
        Cl.clSetUserEventStatus(id, status);
    }
}
