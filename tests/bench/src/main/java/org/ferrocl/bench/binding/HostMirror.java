package org.ferrocl.bench.binding;

import java.nio.ByteBuffer;

/** A mirror in a library that leaves the host memory to its user. */
abstract class HostMirror implements Mirror {
    final ByteBuffer host;

    HostMirror(ByteBuffer host) {
        this.host = host;
    }

    @Override
    public ByteBuffer host() {
        return host;
    }
}
