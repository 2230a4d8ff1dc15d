package com.nativelibs4java.opencl;

import org.ferrocl.Dialect;

/** JavaCL's habits: the collector releases everything, and an object outlives the one that it was made from. */
enum JavaCLDialect implements Dialect {
    INSTANCE;

    @Override
    public RuntimeException error(int status, String message) {
        return CLException.of(status, message);
    }

    @Override
    public boolean collects() {
        return true;
    }

    @Override
    public boolean cascades() {
        return false;
    }
}
