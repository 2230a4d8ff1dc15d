package com.nativelibs4java.opencl;

/** A failed build. The message has the options and each device's log. */
@SuppressWarnings("serial") // As in JavaCL, no serial form is promised.
public class CLBuildException extends CLException {
    private final transient CLProgram program;

    CLBuildException(CLProgram program, CLException cause) {
        super("Compilation failure: " + cause.getMessage(), -1);
        this.program = program;
    }

    public CLProgram getProgram() {
        return program;
    }
}
