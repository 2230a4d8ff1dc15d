package com.jogamp.opencl;

import org.ferrocl.Dialect;

/** JOCL's habits: programs release what they create, and a parent takes its children with it. */
final class JoclDialect implements Dialect {
    static final Dialect INSTANCE = new JoclDialect();

    private JoclDialect() {}

    @Override
    public RuntimeException error(int status, String message) {
        return CLException.newException(status, message);
    }

    @Override
    public boolean collects() {
        return false;
    }

    @Override
    public boolean cascades() {
        return true;
    }
}
