package org.ferrocl;

/**
 * Native memory that can be released by hand, and so must be asked for each use.
 *
 * <p>Both methods throw {@link IllegalStateException} if the memory has been released, and {@link
 * java.nio.ReadOnlyBufferException} if it is to be {@code written} and cannot be.
 */
public interface HostSource {
    /** The memory, for a command that this thread enqueues now. */
    Host host(boolean written);

    /** The memory, for a driver object that keeps it: a release then frees it only once the result is unreachable. */
    Host lastingHost(boolean written);
}
