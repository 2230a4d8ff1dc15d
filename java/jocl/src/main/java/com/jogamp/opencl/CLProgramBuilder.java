package com.jogamp.opencl;

import com.jogamp.opencl.util.CLBuildConfiguration;
import com.jogamp.opencl.util.CLBuildListener;
import com.jogamp.opencl.util.CLProgramConfiguration;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Collects the options, macros and devices of a build, and saves them with the program's source and binaries. */
public final class CLProgramBuilder implements CLProgramConfiguration, Serializable, Cloneable {
    // The number, the three fields and the data that follows them are the form that JogAmp's releases save.
    private static final long serialVersionUID = 42;

    private static final byte[] NO_BINARY = {};

    @SuppressWarnings("serial") // Always a LinkedHashSet; the saved form fixes the declared type.
    private Set<String> optionSet = new LinkedHashSet<>();

    @SuppressWarnings("serial")
    private Set<String> defineSet = new LinkedHashSet<>();

    private String source;

    private transient CLProgram program;
    private transient Map<CLDevice, byte[]> binaries = new LinkedHashMap<>();
    private transient SavedBinaries saved;

    private CLProgramBuilder(CLProgram program) {
        this.program = program;
    }

    /** An empty configuration, for any program. */
    public static CLBuildConfiguration createConfiguration() {
        return new CLProgramBuilder(null);
    }

    /** An empty configuration for {@code program}. */
    public static CLProgramConfiguration createConfiguration(CLProgram program) {
        return new CLProgramBuilder(program);
    }

    /**
     * Reads what {@link #save} wrote, leaving out devices that this machine lacks.
     *
     * <p>Only the classes that a configuration holds are accepted. Java cannot enforce that on a stream that has a
     * filter of its own or that has already yielded other objects.
     *
     * @throws IOException if the data is damaged or is not a configuration
     */
    public static CLBuildConfiguration loadConfiguration(ObjectInputStream ois)
            throws IOException, ClassNotFoundException {
        return ConfigurationFilter.read(ois);
    }

    /**
     * As {@link #loadConfiguration(ObjectInputStream)}, and creates the saved program in {@code context}: from its
     * binaries if the context's devices accept them, otherwise from its source.
     */
    public static CLProgramConfiguration loadConfiguration(ObjectInputStream ois, CLContext context)
            throws IOException, ClassNotFoundException {
        CLProgramBuilder loaded = ConfigurationFilter.read(ois);
        loaded.binaries = loaded.saved.matching(Arrays.asList(context.getDevices()));
        loaded.program = loaded.recreateProgram(context);
        return loaded;
    }

    private CLProgram recreateProgram(CLContext context) throws IOException {
        boolean hasSource = source != null && !source.isEmpty();
        if (hasEveryBinary()) {
            try {
                return context.createProgram(binaries);
            } catch (CLException.CLInvalidBinaryException e) {
                if (!hasSource) {
                    throw e;
                }
            }
        }
        if (!hasSource) {
            throw new IOException(
                    "The saved configuration has no source, and no binaries for the devices of " + context);
        }
        return context.createProgram(source);
    }

    private boolean hasEveryBinary() {
        for (byte[] binary : binaries.values()) {
            if (binary.length == 0) {
                return false;
            }
        }
        return !binaries.isEmpty();
    }

    @Override
    public void save(ObjectOutputStream oos) throws IOException {
        if (program != null) {
            source = program.getSource();
            if (program.isExecutable()) {
                binaries = program.getBinaries();
            }
        }
        oos.writeObject(this);
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        SavedBinaries.write(out, binaries, text());
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        optionSet = strings(optionSet);
        defineSet = strings(defineSet);
        saved = SavedBinaries.read(in, text());
        binaries = saved.matchingThisMachine();
    }

    private String text() {
        return optionSet + " " + defineSet + " " + source;
    }

    private static Set<String> strings(Set<?> loaded) throws InvalidObjectException {
        if (loaded == null) {
            throw new InvalidObjectException("the options are missing");
        }
        Set<String> strings = new LinkedHashSet<>();
        for (Object element : loaded) {
            if (!(element instanceof String)) {
                throw new InvalidObjectException("an option is not text");
            }
            strings.add((String) element);
        }
        return strings;
    }

    @Override
    public CLProgramBuilder withOption(String option) {
        optionSet.add(option);
        return this;
    }

    @Override
    public CLProgramBuilder withOptions(String... options) {
        Collections.addAll(optionSet, options);
        return this;
    }

    @Override
    public CLProgramBuilder withDefine(String name) {
        defineSet.add(CLProgram.define(name));
        return this;
    }

    @Override
    public CLProgramBuilder withDefines(String... names) {
        for (String name : names) {
            withDefine(name);
        }
        return this;
    }

    @Override
    public CLProgramBuilder withDefine(String name, Object value) {
        defineSet.add(CLProgram.define(name, value));
        return this;
    }

    @Override
    public CLProgramBuilder withDefines(Map<String, ? extends Object> defines) {
        for (Map.Entry<String, ?> define : defines.entrySet()) {
            withDefine(define.getKey(), define.getValue());
        }
        return this;
    }

    @Override
    public CLProgramBuilder forDevice(CLDevice device) {
        binaries.put(device, NO_BINARY);
        return this;
    }

    @Override
    public CLProgramBuilder forDevices(CLDevice... devices) {
        for (CLDevice device : devices) {
            forDevice(device);
        }
        return this;
    }

    @Override
    public CLProgram build() {
        return build(program, null);
    }

    @Override
    public CLProgram build(CLBuildListener listener) {
        return build(program, listener);
    }

    @Override
    public CLProgram build(CLProgram program) {
        return build(program, null);
    }

    @Override
    public CLProgram build(CLProgram program, CLBuildListener listener) {
        Objects.requireNonNull(program, "no program has been set");
        List<String> options = new ArrayList<>(optionSet);
        options.addAll(defineSet);
        return program.build(
                listener,
                CLProgram.optionsOf(options.toArray(new String[0])),
                binaries.keySet().toArray(new CLDevice[0]));
    }

    @Override
    public CLProgramBuilder reset() {
        resetOptions();
        resetDefines();
        resetDevices();
        return this;
    }

    @Override
    public CLProgramConfiguration resetDefines() {
        defineSet.clear();
        return this;
    }

    @Override
    public CLProgramConfiguration resetDevices() {
        binaries.clear();
        return this;
    }

    @Override
    public CLProgramConfiguration resetOptions() {
        optionSet.clear();
        return this;
    }

    @Override
    public CLProgramBuilder asBuildConfiguration() {
        CLProgramBuilder copy = new CLProgramBuilder(null);
        copy.optionSet.addAll(optionSet);
        copy.defineSet.addAll(defineSet);
        return copy;
    }

    @Override
    public CLProgramBuilder clone() {
        CLProgramBuilder copy = asBuildConfiguration().setProgram(program);
        copy.source = source;
        copy.binaries.putAll(binaries);
        return copy;
    }

    @Override
    public CLProgram getProgram() {
        return program;
    }

    @Override
    public CLProgramBuilder setProgram(CLProgram program) {
        this.program = program;
        return this;
    }

    @Override
    public String toString() {
        return "CLProgramBuilder{options=" + optionSet + ", defines=" + defineSet + ", devices=" + binaries + "}";
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof CLProgramBuilder)) {
            return false;
        }
        CLProgramBuilder that = (CLProgramBuilder) other;
        return Objects.equals(source, that.source)
                && optionSet.equals(that.optionSet)
                && defineSet.equals(that.defineSet)
                && binaries.keySet().equals(that.binaries.keySet());
    }

    @Override
    public int hashCode() {
        return Objects.hash(source, optionSet, defineSet, binaries.keySet());
    }
}
