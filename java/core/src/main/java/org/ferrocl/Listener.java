package org.ferrocl;

/** What native code calls for any of the driver's notifications. */
interface Listener {
    /** An event's listener gets a status; a context's, a message and the driver's private data or null. */
    void notified(int status, String message, byte[] data);
}
