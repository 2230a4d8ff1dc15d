package com.jogamp.opencl;

import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.util.CLBuildListener;
import com.jogamp.opencl.util.CLProgramConfiguration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ferrocl.Device;
import org.ferrocl.Kernel;
import org.ferrocl.Program;

/** OpenCL C source or binaries, and the kernels that are built from them. Builds of different programs run in parallel. */
public class CLProgram extends CLObjectResource {
    final Program core;

    private volatile boolean hidesSource;
    private volatile boolean isOnlyCompiled;

    CLProgram(CLContext context, Program core) {
        super(context, core);
        this.core = core;
    }

    static Program[] cores(CLProgram[] programs) {
        Program[] cores = new Program[programs.length];
        for (int i = 0; i < cores.length; i++) {
            cores[i] = programs[i].core;
        }
        return cores;
    }

    /** Builds for all devices. */
    public CLProgram build() {
        return build(null, null, (CLDevice[]) null);
    }

    public CLProgram build(CLBuildListener listener) {
        return build(listener, null, (CLDevice[]) null);
    }

    public CLProgram build(CLDevice... devices) {
        return build(null, null, devices);
    }

    public CLProgram build(CLBuildListener listener, CLDevice... devices) {
        return build(listener, null, devices);
    }

    public CLProgram build(String options) {
        return build(null, options, (CLDevice[]) null);
    }

    public CLProgram build(CLBuildListener listener, String options) {
        return build(listener, options, (CLDevice[]) null);
    }

    public CLProgram build(String... options) {
        return build(null, optionsOf(options), (CLDevice[]) null);
    }

    public CLProgram build(CLBuildListener listener, String... options) {
        return build(listener, optionsOf(options), (CLDevice[]) null);
    }

    public CLProgram build(String options, CLDevice... devices) {
        return build(null, options, devices);
    }

    /**
     * Builds the program, releasing the kernels of an earlier build. A failure carries the log.
     *
     * @param listener null, or what to tell when the build has ended, well or not; the call may then return before that
     * @param options the compiler's options, or null
     * @param devices the devices to build for; null or none means all
     */
    public CLProgram build(CLBuildListener listener, String options, CLDevice... devices) {
        isOnlyCompiled = false;
        core.build(CLDevice.cores(devices), options, listener == null ? null : () -> listener.buildFinished(this));
        return this;
    }

    /**
     * Compiles the program for {@link CLContext#linkProgram}. A failure carries the log.
     *
     * <p>A FerroCL extension; needs OpenCL 1.2.
     */
    public CLProgram compile(String options) {
        return compile(options, Collections.emptyMap());
    }

    /**
     * The same, with programs that {@code #include} finds under these names.
     *
     * <p>A FerroCL extension; needs OpenCL 1.2.
     */
    public CLProgram compile(String options, Map<String, CLProgram> headers) {
        isOnlyCompiled = true;
        core.compile(
                null,
                options,
                cores(headers.values().toArray(new CLProgram[0])),
                headers.keySet().toArray(new String[0]));
        return this;
    }

    /** Starts to collect options for a build. */
    public CLProgramConfiguration prepare() {
        return CLProgramBuilder.createConfiguration(this);
    }

    /** A new instance of the kernel of that name. */
    public CLKernel createCLKernel(String kernelName) {
        return new CLKernel(this, core.kernel(Objects.requireNonNull(kernelName, "the kernel's name is null")));
    }

    /** A new instance of each kernel, by name. */
    public Map<String, CLKernel> createCLKernels() {
        Map<String, CLKernel> kernels = new HashMap<>();
        for (Kernel kernel : core.kernels()) {
            kernels.put(kernel.name(), new CLKernel(this, kernel));
        }
        return kernels;
    }

    @Override
    final void unlist() {
        context.programs.remove(this);
    }

    /** The devices that the program can be built for; none once it is released. */
    public CLDevice[] getCLDevices() {
        List<CLDevice> devices = new ArrayList<>();
        if (!isReleased()) {
            for (Device device : core.devices()) {
                devices.add(context.device(device.id()));
            }
        }
        return devices.toArray(new CLDevice[0]);
    }

    /** The logs of all devices. */
    public String getBuildLog() {
        StringBuilder logs = new StringBuilder();
        for (CLDevice device : getCLDevices()) {
            String log = getBuildLog(device).trim();
            logs.append(logs.length() == 0 ? "" : "\n").append(device).append(" build log:\n");
            logs.append(log.isEmpty() ? "    <empty>" : log);
        }
        return logs.toString();
    }

    public Map<CLDevice, Status> getBuildStatus() {
        Map<CLDevice, Status> statuses = new LinkedHashMap<>();
        for (CLDevice device : getCLDevices()) {
            statuses.put(device, getBuildStatus(device));
        }
        return Collections.unmodifiableMap(statuses);
    }

    /** Whether the program is built for at least one device. */
    public boolean isExecutable() {
        return !isOnlyCompiled && getBuildStatus().containsValue(Status.BUILD_SUCCESS);
    }

    public String getBuildLog(CLDevice device) {
        return isReleased() ? "" : core.buildInfo(device.core()).string(CL.CL_PROGRAM_BUILD_LOG);
    }

    public Status getBuildStatus(CLDevice device) {
        return isReleased()
                ? Status.BUILD_NONE
                : Status.valueOf((int) core.buildInfo(device.core()).number(CL.CL_PROGRAM_BUILD_STATUS));
    }

    /** Makes {@link #getSource} return nothing, for drivers that fail when asked for the source of a binary. */
    public void setNoSource() {
        hidesSource = true;
    }

    /** The source, or an empty string if there is none. */
    public String getSource() {
        return hidesSource || isReleased() ? "" : core.info().string(CL.CL_PROGRAM_SOURCE);
    }

    /** What {@link CLContext#createProgram(Map)} takes; empty unless the program is built. */
    public Map<CLDevice, byte[]> getBinaries() {
        Map<CLDevice, byte[]> byDevice = new LinkedHashMap<>();
        if (isExecutable()) {
            byte[][] binaries = core.binaries();
            CLDevice[] devices = getCLDevices();
            for (int i = 0; i < devices.length; i++) {
                byDevice.put(devices[i], binaries[i]);
            }
        }
        return byDevice;
    }

    /** The options, separated by spaces. */
    public static String optionsOf(String... options) {
        return String.join(" ", options);
    }

    /** The option that defines a macro. */
    public static String define(String name) {
        return "-D " + name;
    }

    /** The option that defines a macro with a value, which is not quoted. */
    public static String define(String name, Object value) {
        return "-D " + name + "=" + value;
    }

    @Override
    public String toString() {
        return "CLProgram [id: " + ID + " status: " + getBuildStatus() + "]";
    }

    /** The outcome of the last build for one device. */
    public enum Status {
        BUILD_SUCCESS(CL.CL_BUILD_SUCCESS),
        BUILD_NONE(CL.CL_BUILD_NONE),
        BUILD_IN_PROGRESS(CL.CL_BUILD_IN_PROGRESS),
        BUILD_ERROR(CL.CL_BUILD_ERROR);

        /** The OpenCL value. */
        public final int STATUS;

        Status(int value) {
            STATUS = value;
        }

        /** The constant for an OpenCL value, or null. */
        public static Status valueOf(int value) {
            return Constants.find(values(), constant -> constant.STATUS == value);
        }
    }

    /** The options that every OpenCL compiler knows. */
    public interface CompilerOptions {
        /** Floating-point literals are floats, even without a suffix. */
        String SINGLE_PRECISION_CONSTANTS = "-cl-single-precision-constant";
        /** Subnormal numbers may be flushed to zero. */
        String DENORMS_ARE_ZERO = "-cl-denorms-are-zero";
        /** Nothing is optimised. */
        String DISABLE_OPT = "-cl-opt-disable";
        /** Pointers to different types are taken never to overlap. */
        String STRICT_ALIASING = "-cl-strict-aliasing";
        /** {@code a * b + c} may become one less exact instruction. */
        String ENABLE_MAD = "-cl-mad-enable";
        /** The sign of zero may be lost. */
        String NO_SIGNED_ZEROS = "-cl-no-signed-zeros";
        /** Arithmetic may depart from IEEE 754. */
        String UNSAFE_MATH = "-cl-unsafe-math-optimizations";
        /** No value is taken to be NaN or infinite. */
        String FINITE_MATH_ONLY = "-cl-finite-math-only";
        /** Both {@link #UNSAFE_MATH} and {@link #FINITE_MATH_ONLY}. */
        String FAST_RELAXED_MATH = "-cl-fast-relaxed-math";
        /** Warnings are left out of the log. */
        String DISABLE_WARNINGS = "-w";
        /** A warning fails the build. */
        String WARNINGS_ARE_ERRORS = "-Werror";
    }
}
