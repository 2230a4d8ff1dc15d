package com.jogamp.opencl.util;

import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLProgram;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.util.Map;

/** Options, macros and devices with which to build any program. */
public interface CLBuildConfiguration extends Cloneable {
    /** Builds {@code program} and returns it. */
    CLProgram build(CLProgram program);

    /** Builds {@code program}, and tells {@code listener} when the build has ended. */
    CLProgram build(CLProgram program, CLBuildListener listener);

    CLProgramConfiguration setProgram(CLProgram program);

    /** Adds a device to build for. With none, a build is for all of the program's devices. */
    CLBuildConfiguration forDevice(CLDevice device);

    CLBuildConfiguration forDevices(CLDevice... devices);

    /** Removes all options, macros and devices. */
    CLBuildConfiguration reset();

    CLBuildConfiguration resetOptions();

    CLBuildConfiguration resetDefines();

    CLBuildConfiguration resetDevices();

    CLBuildConfiguration withDefine(String name);

    CLBuildConfiguration withDefine(String name, Object value);

    CLBuildConfiguration withDefines(String... names);

    CLBuildConfiguration withDefines(Map<String, ? extends Object> defines);

    CLBuildConfiguration withOption(String option);

    CLBuildConfiguration withOptions(String... options);

    CLBuildConfiguration clone();

    /** Writes the configuration and, if it has a program, that program's source and binaries. */
    void save(ObjectOutputStream oos) throws IOException;
}
