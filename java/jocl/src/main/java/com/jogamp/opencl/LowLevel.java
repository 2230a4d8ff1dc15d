package com.jogamp.opencl;

import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.impl.CLImpl;
import com.jogamp.opencl.llb.impl.CLImpl11;
import com.jogamp.opencl.llb.impl.CLImpl12;
import com.jogamp.opencl.llb.impl.CLImpl20;

/** The low-level bindings. They are large classes, so only programs that ask for one load them. */
final class LowLevel {
    /** The class that the program's release of JOCL hands out, for programs cast to it. */
    static final CL DEFAULT = StockRelease.IS_2_3 ? new CLImpl() : new CLImpl11();

    private LowLevel() {}

    static CL highestFor(CLVersion version) {
        if (version.isAtLeast(2, 0)) {
            return Newer.CL_2_0;
        }
        return version.isAtLeast(1, 2) ? Newer.CL_1_2 : DEFAULT;
    }

    private static final class Newer {
        static final CL CL_1_2 = new CLImpl12();
        static final CL CL_2_0 = new CLImpl20();
    }
}
