package com.jogamp.opencl;

import com.jogamp.common.nio.AbstractBuffer;
import java.lang.reflect.Method;

/**
 * Which JogAmp release the running program was written for. Each release of JOCL runs only with its own GlueGen, so
 * the GlueGen on the class path tells.
 */
final class StockRelease {
    /** Asked without initialising any GlueGen class, for that would load its native library. */
    static final boolean IS_2_3 = !hasMethod(AbstractBuffer.class, "flip");

    private StockRelease() {}

    private static boolean hasMethod(Class<?> type, String name) {
        for (Method method : type.getDeclaredMethods()) {
            if (method.getName().equals(name)) {
                return true;
            }
        }
        return false;
    }
}
