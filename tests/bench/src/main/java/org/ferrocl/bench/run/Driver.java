package org.ferrocl.bench.run;

import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLPlatform;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What the contenders run on: the first device of a type. */
public enum Driver {
    /** The test driver, which answers commands without doing them, over the CPU device. */
    IDLE,
    CPU,
    GPU;

    /** From before a loader has run. CUDA 13.0's cuts all drivers but the first out of OCL_ICD_FILENAMES. */
    static final Map<String, String> ENVIRONMENT = Map.copyOf(System.getenv());

    static Driver best() {
        return GPU.device().isPresent() ? GPU : CPU;
    }

    long deviceType() {
        return (this == GPU ? CLDevice.Type.GPU : CLDevice.Type.CPU).TYPE;
    }

    /** The device's name and its driver's. */
    Optional<String> device() {
        return Stream.of(CLPlatform.isAvailable() ? CLPlatform.listCLPlatforms() : new CLPlatform[0])
                .flatMap(platform -> Stream.of(platform.listCLDevices()))
                .filter(device -> device.getType().TYPE == deviceType())
                .findFirst()
                .map(it -> it.getName() + " (" + it.getPlatform().getName() + " " + it.getDriverVersion() + ")");
    }
}
