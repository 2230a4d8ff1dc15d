package com.jogamp.common.util;

import java.util.jar.Manifest;

/** For the compiler only, and never shipped: each release of GlueGen has just one of these constructors. */
public class JogampVersion {
    protected JogampVersion(Manifest manifest) {}

    protected JogampVersion(String packageName, Manifest manifest) {}

    public native StringBuilder toString(StringBuilder text);
}
