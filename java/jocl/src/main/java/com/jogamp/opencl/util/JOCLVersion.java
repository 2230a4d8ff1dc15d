package com.jogamp.opencl.util;

import com.jogamp.common.util.JogampVersion;
import com.jogamp.opencl.JoclVersion;

/**
 * The versions of this library and GlueGen, as text.
 *
 * @deprecated Use {@link JoclVersion}.
 */
@Deprecated
public class JOCLVersion extends JogampVersion {
    private JOCLVersion() {
        super(null);
    }

    public static String getVersion() {
        return JoclVersion.getInstance().toString();
    }

    public static String getAllVersions() {
        return JoclVersion.getInstance().getAllVersions(null).toString();
    }

    public static void main(String[] args) {
        System.out.println(getAllVersions());
    }
}
