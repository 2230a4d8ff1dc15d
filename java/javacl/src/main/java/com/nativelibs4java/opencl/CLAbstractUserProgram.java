package com.nativelibs4java.opencl;

import com.nativelibs4java.util.IOUtils;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.lang.reflect.Array;
import java.net.URL;

/** The base of classes that wrap the kernels of one source, such as those that JavaCL's generator wrote. */
public abstract class CLAbstractUserProgram {
    private static final String[] SOURCE_SUFFIXES = {".cl", ".c"};

    private final CLProgram program;
    private final String source;
    private boolean added;

    protected CLAbstractUserProgram(CLProgram program, String source) {
        this.program = program;
        this.source = source;
    }

    protected CLAbstractUserProgram(CLContext context, String source) {
        this(context.createProgram(), source);
    }

    /** Reads the {@code .cl} or {@code .c} resource that is named after a class. */
    protected static String readRawSourceForClass(Class<?> type) throws IOException {
        String name = type.getName().replace('.', '/');
        for (String suffix : SOURCE_SUFFIXES) {
            URL url = type.getResource("/" + name + suffix);
            if (url != null) {
                return IOUtils.readText(url);
            }
        }
        throw new FileNotFoundException("Neither " + name + ".cl nor " + name + ".c is on the class path");
    }

    public CLProgram getProgram() {
        return program;
    }

    /** A checksum by which a subclass may identify its source, or null. */
    protected Long getSourceChecksum() {
        return null;
    }

    protected void checkArrayLength(Object array, int length, String name) {
        if (array == null || Array.getLength(array) != length) {
            throw new IllegalArgumentException("Argument " + name + " must be an array of " + length
                    + " elements, but is " + (array == null ? "null" : "one of " + Array.getLength(array)));
        }
    }

    /** Adds the source to the program, once. */
    protected synchronized void addSources() {
        if (!added) {
            program.addSource(source);
            added = true;
        }
    }

    protected void defineMacro(String name, String value) {
        program.defineMacro(name, value);
    }

    protected synchronized CLKernel createKernel(String name) throws CLBuildException {
        addSources();
        return program.createKernel(name);
    }
}
