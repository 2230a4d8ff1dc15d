package org.ferrocl.javacl;

import com.nativelibs4java.opencl.CLBuffer;
import com.nativelibs4java.opencl.CLContext;
import com.nativelibs4java.opencl.CLKernel;
import com.nativelibs4java.opencl.CLProgram;
import com.nativelibs4java.util.IOUtils;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;

/** The kernels of one of the jar's source files, built when the first is needed. */
public final class Kernels {
    public static final String DOUBLES = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n";

    private final CLContext context;
    private final String source;
    private final Map<String, CLKernel> byName = new HashMap<>();
    private CLProgram program;

    /** The file's types "real" and "real2" stand for the class, which is {@code Float} or {@code Double}. */
    public Kernels(CLContext context, String file, Class<?> real) {
        this.context = context;
        source = (real == Double.class
                        ? DOUBLES + "typedef double real;\ntypedef double2 real2;\n"
                        : "typedef float real;\ntypedef float2 real2;\n")
                + source(file);
    }

    public static String source(String file) {
        try {
            return IOUtils.readTextClose(Kernels.class.getResourceAsStream(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public synchronized CLKernel get(String name) {
        if (program == null) {
            program = context.createProgram(source).build();
        }
        return byName.computeIfAbsent(name, program::createKernel);
    }

    /** A kernel checks no bounds, so its caller must. */
    public static void requireRoom(String what, CLBuffer<?> buffer, long count, int elementSize) {
        if (buffer == null) {
            throw new IllegalArgumentException("The buffer of " + what + " is null");
        }
        if (count > buffer.getByteCount() / elementSize) {
            throw new IllegalArgumentException("The buffer of " + what + " holds " + buffer.getByteCount() / elementSize
                    + " elements, and needs " + count);
        }
    }
}
