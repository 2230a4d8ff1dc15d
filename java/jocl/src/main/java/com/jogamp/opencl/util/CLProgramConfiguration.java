package com.jogamp.opencl.util;

import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLProgram;
import java.util.Map;

/** A build configuration that knows its program. */
public interface CLProgramConfiguration extends CLBuildConfiguration {
    /** Builds the program and returns it. */
    CLProgram build();

    /** Builds the program, and tells {@code listener} when the build has ended. */
    CLProgram build(CLBuildListener listener);

    CLProgram getProgram();

    /** A copy of the options and macros alone. */
    CLBuildConfiguration asBuildConfiguration();

    @Override
    CLProgramConfiguration forDevice(CLDevice device);

    @Override
    CLProgramConfiguration forDevices(CLDevice... devices);

    @Override
    CLProgramConfiguration withDefine(String name);

    @Override
    CLProgramConfiguration withDefine(String name, Object value);

    @Override
    CLProgramConfiguration withDefines(String... names);

    @Override
    CLProgramConfiguration withDefines(Map<String, ? extends Object> defines);

    @Override
    CLProgramConfiguration withOption(String option);

    @Override
    CLProgramConfiguration withOptions(String... options);

    @Override
    CLProgramConfiguration reset();

    @Override
    CLProgramConfiguration resetOptions();

    @Override
    CLProgramConfiguration resetDefines();

    @Override
    CLProgramConfiguration resetDevices();

    @Override
    CLProgramConfiguration clone();
}
