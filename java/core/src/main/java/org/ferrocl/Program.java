package org.ferrocl;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A program. Where a method takes devices, null or none means all of the program's. Builds may run in parallel. */
public final class Program extends Resource {
    private static final long CL_BUILD_SUCCESS = 0;

    private final Context context;
    private final boolean hasSource;

    /** Keeps a build apart from all else that reads its result. */
    final Object buildLock = new Object();

    /** The kernels' signatures by name, under the lock. */
    private final Map<String, Signature> signatures = new HashMap<>();

    private Program(Context context, long id, boolean hasSource) {
        super(context.dialect, new Handle(Kind.PROGRAM, id, context.handle));
        this.context = context;
        this.hasSource = hasSource;
    }

    /** Reads a kernel file to its end as UTF-8, and leaves the stream open. */
    public static String readSource(InputStream in) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        byte[] block = new byte[8192];
        for (int read = in.read(block); read >= 0; read = in.read(block)) {
            bytes.write(block, 0, read);
        }
        return new String(bytes.toByteArray(), StandardCharsets.UTF_8);
    }

    /** The sources reach the driver whole, as UTF-8, each without its byte order mark. */
    public static Program fromSource(Context context, String... sources) {
        context.enter();
        try {
            return new Program(context, Native.createProgram(context.id, sources), true);
        } catch (DriverException e) {
            throw context.failure(e);
        } finally {
            context.leave();
        }
    }

    public static Program fromBinaries(Context context, Device[] devices, byte[][] binaries) {
        context.enter();
        try {
            return new Program(context, Native.createProgramWithBinaries(context.id, ids(devices), binaries), false);
        } catch (DriverException e) {
            throw e.in(context.dialect, "a binary loads only on the device and driver that made it");
        } finally {
            context.leave();
        }
    }

    /** Links compiled programs into a new one. A failure carries the log. */
    public static Program link(Context context, Device[] devices, String options, Program... programs) {
        Resource[] all = Arrays.copyOf(programs, programs.length + 1, Resource[].class);
        all[programs.length] = context;
        Entered used = Entered.all(all);
        try {
            long[] id = new long[1];
            int status =
                    Native.link(context.id, ids(devices), options, Arrays.copyOf(used.ids, used.ids.length - 1), id);
            Program linked = id[0] == 0 ? null : new Program(context, id[0], false);
            if (status == 0) {
                return linked;
            }
            String logs = "";
            if (linked != null) {
                logs = linked.logs();
                linked.release();
            }
            throw context.refusal(status, "clLinkProgram", describe(options) + logs);
        } catch (DriverException e) {
            throw e.in(context.dialect, describe(options));
        } finally {
            used.leave();
        }
    }

    /** The context keeps its devices while they are used. */
    private static long[] ids(Device[] devices) {
        Entered entered = Entered.all(devices);
        entered.leave();
        return entered.ids;
    }

    public Context context() {
        return context;
    }

    /**
     * Builds the program, first releasing its kernels if the dialect cascades. A failure carries the log.
     *
     * @param finished null, or what to run once the build has ended, well or not; the call may then return early
     */
    public void build(Device[] devices, String options, Runnable finished) {
        BuildListener listener = finished == null ? null : new BuildListener(finished, buildLock);
        enter();
        try {
            synchronized (buildLock) {
                forgetKernels();
                buildWithArgumentInfo(ids(devices), options, listener);
            }
        } catch (DriverException e) {
            throw e.in(dialect, describe(options) + logs());
        } finally {
            leave();
            if (listener != null) {
                listener.runIfPostponed();
            }
        }
    }

    /** NVIDIA's compiler fails on a kernel without parameters if it is asked for their names. */
    private void buildWithArgumentInfo(long[] devices, String options, Listener listener) throws DriverException {
        if (listener == null && !context.platform().isPocl() && offersArgumentInfo()) {
            try {
                Native.build(id, devices, withArgumentInfo(options), null);
                return;
            } catch (DriverException e) {
                if (e.status != Status.BUILD_PROGRAM_FAILURE && e.status != Status.INVALID_BUILD_OPTIONS) {
                    throw e;
                }
            }
        }
        Native.build(id, devices, withHarmlessArgumentInfo(options), listener);
    }

    /** Compiles without linking. {@code #include} finds each of the headers under its name. */
    public void compile(Device[] devices, String options, Program[] headers, String[] headerNames) {
        enter();
        try {
            Entered included = Entered.all(headers);
            try {
                synchronized (buildLock) {
                    forgetKernels();
                    Native.compile(id, ids(devices), withHarmlessArgumentInfo(options), included.ids, headerNames);
                }
            } finally {
                included.leave();
            }
        } catch (DriverException e) {
            throw e.in(dialect, describe(options) + logs());
        } finally {
            leave();
        }
    }

    private void forgetKernels() {
        if (dialect.cascades()) {
            handle.releaseChildren();
        }
        signatures.clear();
    }

    /** Drivers tell a kernel's parameters only if asked to at build time, and checks and messages depend on them. */
    private static String withArgumentInfo(String options) {
        return options == null ? "-cl-kernel-arg-info" : "-cl-kernel-arg-info " + options;
    }

    /** The options for a build that cannot be tried again. */
    private String withHarmlessArgumentInfo(String options) throws DriverException {
        return context.platform().isPocl() && offersArgumentInfo() ? withArgumentInfo(options) : options;
    }

    private boolean offersArgumentInfo() throws DriverException {
        if (!hasSource) {
            return false;
        }
        for (long device : info().numbers(Query.PROGRAM_DEVICES)) {
            if (Info.text(Cl.clGetDeviceInfo(device, Query.DEVICE_VERSION)).compareTo("OpenCL 1.2") < 0) {
                return false;
            }
        }
        return true;
    }

    private static String describe(String options) {
        return options == null || options.trim().isEmpty() ? "no options" : "options \"" + options + "\"";
    }

    private String logs() {
        StringBuilder logs = new StringBuilder();
        try {
            for (Device device : devices()) {
                String log = buildInfo(device).string(Query.PROGRAM_BUILD_LOG).trim();
                if (!log.isEmpty()) {
                    logs.append("\nBuild log for ")
                            .append(device.name())
                            .append(":\n")
                            .append(log);
                }
            }
        } catch (RuntimeException e) {
            logs.append("\nThe build log cannot be read: ").append(e.getMessage());
        }
        return logs.toString();
    }

    public List<Device> devices() {
        List<Device> devices = new ArrayList<>();
        for (long device : info().numbers(Query.PROGRAM_DEVICES)) {
            devices.add(context.device(device));
        }
        return devices;
    }

    /** {@code clGetProgramBuildInfo}. */
    public Info buildInfo(Device device) {
        device.requireLive();
        return new Info(this, Info.Source.BUILD, device.id);
    }

    /** A binary for each of {@link #devices}: empty where there is none. */
    public byte[][] binaries() {
        enter();
        try {
            synchronized (buildLock) {
                return forEachDevice(Native.programBinaries(id));
            }
        } catch (DriverException e) {
            throw failure(e);
        } finally {
            leave();
        }
    }

    /** PoCL lists all of the context's devices, but only the binaries of those that the program was built for. */
    private byte[][] forEachDevice(byte[][] binaries) {
        List<Device> devices = devices();
        if (binaries.length >= devices.size()) {
            return binaries;
        }
        byte[][] all = new byte[devices.size()][0];
        for (int i = 0, given = 0; i < all.length && given < binaries.length; i++) {
            if (buildInfo(devices.get(i)).number(Query.PROGRAM_BUILD_STATUS) == CL_BUILD_SUCCESS) {
                all[i] = binaries[given++];
            }
        }
        return all;
    }

    public Kernel kernel(String name) {
        enter();
        try {
            synchronized (buildLock) {
                return kernel(Cl.clCreateKernel(id, name), name);
            }
        } catch (DriverException e) {
            throw e.in(dialect, "kernel \"" + name + "\" of " + this + Explain.missingKernel(this, e.status));
        } finally {
            leave();
        }
    }

    /** A new instance of each of the program's kernels. */
    public List<Kernel> kernels() {
        List<Kernel> kernels = new ArrayList<>();
        long[] ids = {};
        enter();
        try {
            synchronized (buildLock) {
                ids = Cl.clCreateKernelsInProgram(id);
                for (long kernel : ids) {
                    kernels.add(kernel(kernel, null));
                }
            }
            return kernels;
        } catch (DriverException e) {
            for (Kernel made : kernels) {
                made.handle.releaseQuietly(false);
            }
            for (int i = kernels.size() + 1; i < ids.length; i++) {
                Handle.discard(Kind.KERNEL, ids[i]);
            }
            throw e.in(dialect, this + Explain.missingKernel(this, e.status));
        } finally {
            leave();
        }
    }

    /** Takes over the kernel, and releases it on failure. */
    private Kernel kernel(long kernel, String knownName) throws DriverException {
        try {
            String name =
                    knownName != null ? knownName : Info.text(Cl.clGetKernelInfo(kernel, Query.KERNEL_FUNCTION_NAME));
            Signature signature = signatures.get(name);
            if (signature == null) {
                signature = new Signature(kernel, name);
                signatures.put(name, signature);
            }
            return new Kernel(this, kernel, signature);
        } catch (DriverException e) {
            Cl.clReleaseKernel(kernel);
            throw e;
        }
    }

    @Override
    long queryNumber(int name) throws DriverException {
        synchronized (buildLock) {
            return Cl.clGetProgramInfoNumber(id, name);
        }
    }

    @Override
    byte[] queryBytes(int name) throws DriverException {
        synchronized (buildLock) {
            return Cl.clGetProgramInfo(id, name);
        }
    }
}
