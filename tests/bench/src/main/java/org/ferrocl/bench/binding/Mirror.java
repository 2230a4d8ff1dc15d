package org.ferrocl.bench.binding;

import java.nio.ByteBuffer;

/** Device memory, and host memory of the same size. */
public interface Mirror {
    ByteBuffer host();

    void write(boolean blocking);

    /** Blocks. */
    void read();

    void release();
}
