package com.nativelibs4java.opencl;

import com.nativelibs4java.util.IOUtils;
import com.nativelibs4java.util.Pair;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.logging.Logger;
import org.ferrocl.Device;
import org.ferrocl.Program;

/**
 * A program. Sources, macros, include paths and options are gathered until it is built, which creating a kernel does.
 *
 * <p>An {@code #include} is looked for in the working directory, then on the include paths, then on the class path.
 */
public class CLProgram extends CLAbstractEntity {
    /**
     * Whether macros precede the sources as {@code #define} lines. If not, those of one word are {@code -D} options.
     */
    public static boolean passMacrosAsSources = true;

    private static final int CL_INVALID_VALUE = -30;
    private static final int CL_PROGRAM_BUILD_LOG = 0x1183;

    protected final CLContext context;
    protected boolean loadedFromBinary;

    private final CLDevice[] devices;
    private final List<String> sources = new ArrayList<>();
    private final Map<String, Object> macros = new LinkedHashMap<>();
    private final List<String> options = new ArrayList<>();
    private final Includes includes = new Includes();
    private IncludeCopies copies;
    /** The text that the driver got, and its program. Both are null until it is allocated. */
    private List<String> text;

    private Program program;
    private boolean compiled;
    private boolean built;
    private boolean discarded;
    private boolean cached;

    CLProgram(CLContext context, CLDevice[] devices) {
        super(0);
        this.context = context;
        this.devices = devices.clone();
        cached = context.getCacheBinaries();
    }

    @Override
    synchronized Program resource() {
        if (program == null) {
            allocate();
        }
        return program;
    }

    @Override
    protected synchronized long getEntity() {
        return super.getEntity();
    }

    @Override
    protected synchronized void clear() {
        discarded = true;
        if (program != null) {
            program.release();
        }
    }

    public CLContext getContext() {
        return context;
    }

    public CLDevice[] getDevices() {
        return devices.clone();
    }

    /** Appends a source, until the program is built or {@linkplain #allocate allocated}. */
    public synchronized void addSource(String source) {
        requireUnallocated();
        // Joined with the macros and other sources, a byte order mark would stand in the middle of the text.
        sources.add(source.startsWith("\uFEFF") ? source.substring(1) : source);
    }

    /** The macros and the sources, as the compiler gets them. */
    public synchronized String getSource() {
        return String.join("", text());
    }

    private List<String> text() {
        if (text != null) {
            return text;
        }
        List<String> parts = new ArrayList<>();
        for (Map.Entry<String, Object> macro : macros.entrySet()) {
            if (!isOption(macro)) {
                parts.add("#define " + macro.getKey() + " " + macro.getValue() + "\n");
            }
        }
        for (String source : sources) {
            parts.add(
                    Settings.ADJUST_DOUBLE_EXTENSION
                            ? devices[0].replaceDoubleExtensionByExtensionActuallyAvailable(source)
                            : source);
        }
        return parts;
    }

    private static boolean isOption(Map.Entry<String, Object> macro) {
        return !passMacrosAsSources && Includes.isOneWord(macro.getKey() + macro.getValue());
    }

    /** Hands the sources to the driver, after which no more can be added. Building does this too. */
    public synchronized void allocate() {
        requireUnallocated();
        if (sources.isEmpty()) {
            throw CLException.of(CL_INVALID_VALUE, "the program has no source");
        }
        List<String> parts = text();
        adopt(Program.fromSource(context.resource(), parts.toArray(new String[0])), parts);
    }

    protected synchronized void setBinaries(Map<CLDevice, byte[]> binaries) {
        requireUnallocated();
        byte[][] ordered = Arrays.stream(devices).map(binaries::get).toArray(byte[][]::new);
        adopt(Program.fromBinaries(context.resource(), CLDevice.resources(devices), ordered), sources);
        loadedFromBinary = true;
    }

    private void adopt(Program created, List<String> parts) {
        program = created;
        text = parts;
        setEntity(created.id());
    }

    private void requireUnallocated() {
        if (discarded) {
            throw new IllegalStateException("This CLProgram is used after it was released");
        }
        if (program != null) {
            throw new IllegalThreadStateException("The program has already been handed to the driver");
        }
    }

    /** The value is turned to text with {@code toString}. */
    public synchronized CLProgram defineMacro(String name, Object value) {
        macros.put(name, value);
        return this;
    }

    public synchronized void defineMacros(Map<String, Object> definitions) {
        macros.putAll(definitions);
    }

    public synchronized CLProgram undefineMacro(String name) {
        macros.remove(name);
        return this;
    }

    /** Adds a directory, a URL or a folder of the class path to the include paths. */
    public synchronized void addInclude(String path) {
        includes.add(path);
    }

    /** Where an included file is, or null. */
    public synchronized URL getIncludedSourceURL(String name) throws MalformedURLException {
        return includes.find(name);
    }

    /** The text of an included file, or null. */
    public String getIncludedSourceContent(String name) throws IOException {
        URL url = getIncludedSourceURL(name);
        return url == null ? null : IOUtils.readText(url);
    }

    /** The files that the sources include, directly or not, by name. */
    public synchronized Map<String, URL> resolveInclusions() throws IOException {
        return includes.resolve(sources);
    }

    /** Copies the included files to where the compiler finds them, and returns what removes them again. */
    protected synchronized Runnable copyIncludesToTemporaryDirectory() throws IOException {
        IncludeCopies made = new IncludeCopies(resolveInclusions());
        copies = made;
        return () -> {
            synchronized (this) {
                copies = null;
            }
            made.delete();
        };
    }

    /** Adds text to the compiler's options, as it is. */
    public synchronized void addBuildOption(String option) {
        options.add(option);
    }

    public void setFastRelaxedMath() {
        addBuildOption("-cl-fast-relaxed-math");
    }

    public void setNoSignedZero() {
        addBuildOption("-cl-no-signed-zeros");
    }

    public void setMadEnable() {
        addBuildOption("-cl-mad-enable");
    }

    public void setFiniteMathOnly() {
        addBuildOption("-cl-finite-math-only");
    }

    public void setUnsafeMathOptimizations() {
        addBuildOption("-cl-unsafe-math-optimizations");
    }

    public void setNVVerbose() {
        addBuildOption("-cl-nv-verbose");
    }

    public void setNVMaximumRegistryCount(int count) {
        addBuildOption("-cl-nv-maxrregcount=" + count);
    }

    public void setNVOptimizationLevel(int level) {
        addBuildOption("-cl-nv-opt-level=" + level);
    }

    protected synchronized String getOptionsString() {
        try {
            return options(resolveInclusions());
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private String options(Map<String, URL> included) {
        StringJoiner all = new StringJoiner(" ").add("-DJAVACL=1");
        for (Map.Entry<String, Object> macro : macros.entrySet()) {
            if (isOption(macro)) {
                all.add("-D" + macro.getKey() + "=" + macro.getValue());
            }
        }
        for (String option : options) {
            all.add(option);
        }
        if (copies != null) {
            all.add(copies.option());
        }
        for (String directory : includes.directories(included.keySet())) {
            all.add("-I" + directory);
        }
        return all.toString();
    }

    private static UncheckedIOException unreadable(IOException cause) {
        return new UncheckedIOException("Cannot read or copy an included file: " + cause, cause);
    }

    /** Has no effect on builds: drivers keep a cache of their own. */
    public synchronized void setCached(boolean cached) {
        this.cached = cached;
    }

    public synchronized boolean isCached() {
        return cached;
    }

    /** A text that differs whenever the built program may. */
    protected synchronized String computeCacheSignature() throws IOException {
        StringJoiner signature = new StringJoiner("\n").add(getOptionsString()).add(getSource());
        for (CLDevice device : devices) {
            signature.add(device.createSignature());
        }
        for (URL included : resolveInclusions().values()) {
            signature.add(IOUtils.readText(included));
        }
        return signature.toString();
    }

    /** Builds the program, once. */
    public synchronized CLProgram build() throws CLBuildException {
        requireUnbuilt();
        translate(true);
        compiled = false;
        built = true;
        return this;
    }

    /** FerroCL's addition: compiles the program, once, for {@link CLContext#linkProgram}. Needs OpenCL 1.2. */
    public synchronized CLProgram compile() throws CLBuildException {
        context.getPlatform().require("1.2", "Compiling without linking");
        if (!compiled) {
            requireUnbuilt();
            translate(false);
            compiled = true;
        }
        return this;
    }

    static CLProgram link(CLContext context, String options, CLProgram[] parts) {
        if (parts.length == 0) {
            throw new IllegalArgumentException("There is no program to link");
        }
        Program[] objects =
                Arrays.stream(parts).map(part -> part.compile().resource()).toArray(Program[]::new);
        CLProgram linked = new CLProgram(context, parts[0].devices);
        synchronized (linked) {
            try {
                linked.adopt(
                        Program.link(context.resource(), CLDevice.resources(linked.devices), options, objects),
                        linked.sources);
            } catch (CLException e) {
                throw new CLBuildException(linked, e);
            }
            // A library goes into another link as it is.
            linked.compiled = true;
            linked.built = true;
        }
        return linked;
    }

    private void requireUnbuilt() {
        if (built) {
            throw new IllegalThreadStateException("The program has already been built");
        }
    }

    private void translate(boolean andLink) {
        resource().requireLive();
        try {
            Map<String, URL> included = loadedFromBinary ? Collections.emptyMap() : resolveInclusions();
            // Copies lie in a new directory each time, which defeats the driver's cache: so only where needed.
            Runnable removeCopies = includes.inDirectories(included) ? null : copyIncludesToTemporaryDirectory();
            try {
                translate(andLink, options(included));
            } finally {
                if (removeCopies != null) {
                    removeCopies.run();
                }
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private void translate(boolean andLink, String allOptions) {
        try {
            if (andLink) {
                program.build(CLDevice.resources(devices), allOptions, null);
            } else {
                program.compile(CLDevice.resources(devices), allOptions, null, null);
            }
        } catch (CLException e) {
            throw new CLBuildException(this, e);
        }
        if (Settings.VERBOSE) {
            for (CLDevice device : devices) {
                String log = program.buildInfo(device.resource()).string(CL_PROGRAM_BUILD_LOG);
                Logger.getLogger(JavaCL.class.getName())
                        .info("Built for " + device + " with " + allOptions + "\n" + log);
            }
        }
    }

    private synchronized Program built() {
        if (!built) {
            build();
        }
        return program;
    }

    /** A new instance of a kernel, with its first arguments set. Builds the program if need be. */
    public CLKernel createKernel(String name, Object... args) throws CLBuildException {
        CLKernel kernel = new CLKernel(this, built().kernel(name));
        kernel.setArgs(args);
        return kernel;
    }

    /** A new instance of each kernel. Builds the program if need be. */
    public CLKernel[] createKernels() throws CLBuildException {
        return built().kernels().stream()
                .map(kernel -> new CLKernel(this, kernel))
                .toArray(CLKernel[]::new);
    }

    /** Builds the program if need be. */
    public Map<CLDevice, byte[]> getBinaries() throws CLBuildException {
        Program complete = built();
        byte[][] all = complete.binaries();
        List<Device> owners = complete.devices();
        Map<CLDevice, byte[]> binaries = new LinkedHashMap<>();
        for (int i = 0; i < all.length; i++) {
            if (all[i].length > 0) {
                binaries.put(CLDevice.among(devices, owners.get(i).id()), all[i]);
            }
        }
        return binaries;
    }

    /** Writes the binaries and the source for {@link CLContext#loadProgram}, and closes the stream. */
    public void store(OutputStream out) throws CLBuildException, IOException {
        Map<CLDevice, byte[]> binaries = getBinaries();
        String source = getSource();
        writeBinaries(binaries, source.isEmpty() ? null : source, null, out);
    }

    /** Writes what {@link #readBinaries} reads, and closes the stream. The source and the signature may be null. */
    public static void writeBinaries(Map<CLDevice, byte[]> binaries, String source, String signature, OutputStream out)
            throws IOException {
        StoredProgram.write(binaries, source, signature, out);
    }

    /** Reads the binaries for these devices, and the source. Fails unless the signature is null or the one written. */
    public static Pair<Map<CLDevice, byte[]>, String> readBinaries(
            List<CLDevice> devices, String signature, InputStream in) throws IOException {
        return StoredProgram.read(devices, signature, in);
    }

    /** A program has one wrapper, and no handle at first. */
    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }

    @Override
    public boolean equals(Object other) {
        return this == other;
    }
}
