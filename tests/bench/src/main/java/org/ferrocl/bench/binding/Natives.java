package org.ferrocl.bench.binding;

/** Calls that leave the device nothing to do, made as directly as a library allows. Each throws if it fails. */
public interface Natives {
    void setArgument();

    void flush();

    void retainAndReleaseBuffer();

    /** The event of this method and the next three has ended. */
    void retainAndReleaseEvent();

    int eventStatus();

    void awaitEvent();

    void listen();

    /** Creates, completes and releases one. */
    void userEvent();

    void createAndReleaseCopy();

    void createAndReleaseSubBuffer();

    void createAndReleaseQueue();

    void createAndReleaseProgram(String source);

    void release();
}
