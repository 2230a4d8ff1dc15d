package org.ferrocl;

/** What differs between the libraries that the facades stand in for. */
public interface Dialect {
    /** The library's exception for an OpenCL status. The message is complete, and names the status. */
    RuntimeException error(int status, String message);

    /** Whether every object is released once it is unreachable. Events always are. */
    boolean collects();

    /** Whether releasing an object releases those made from it. If not, the driver keeps it until they are gone. */
    boolean cascades();
}
