package com.jogamp.opencl;

import java.nio.ByteBuffer;

/** Hears of the errors that a driver reports for a context. */
public interface CLErrorHandler {
    /**
     * Called once for each error, on any thread.
     *
     * @param errinfo the driver's description
     * @param privateInfo the driver's binary details, if it gave any
     * @param size the number of bytes in {@code privateInfo}
     */
    void onError(String errinfo, ByteBuffer privateInfo, long size);
}
