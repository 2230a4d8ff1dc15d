package org.ferrocl;

/** The host memory under a {@code CL_MEM_USE_HOST_PTR} object, where commands cannot simply rely on it. */
final class Backing {
    private final Host host;
    private final long address;

    private Backing(Host host, long address) {
        this.host = host;
        this.address = address;
    }

    /** Null for memory that is writable and cannot be closed, as nearly all is. */
    static Backing of(Host host, long address) {
        return host.isReadOnly() || host.isScoped() ? new Backing(host, address) : null;
    }

    Backing at(long offset) {
        return new Backing(host, address + offset);
    }

    void checkOpen(Memory memory) {
        if (host.isClosed()) {
            throw memory.dialect.error(
                    memory.handle.kind.invalid, memory + " lies in a host buffer whose arena is closed");
        }
    }

    /** A write of the memory onto itself only tells the driver that it has changed. */
    void checkWritable(Memory memory, String function, long source) {
        if (host.isReadOnly() && source != address) {
            throw memory.refusal(Status.INVALID_OPERATION, function, memory + " lies in a read-only host buffer");
        }
    }
}
