package com.jogamp.opencl.util;

import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLPlatform;
import com.jogamp.opencl.CLResource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;

/** Several contexts, possibly on different platforms, that are released together. */
public class CLMultiContext implements CLResource {
    private final List<CLContext> contexts = new CopyOnWriteArrayList<>();
    private final AtomicBoolean released = new AtomicBoolean();

    private CLMultiContext() {}

    /** A context for each device of these platforms. */
    public static CLMultiContext create(CLPlatform... platforms) {
        return create(platforms, CLDevice.Type.ALL);
    }

    /** A context for each device of these platforms and types. */
    public static CLMultiContext create(CLPlatform[] platforms, CLDevice.Type... types) {
        return create(platforms, CLDeviceFilters.type(types));
    }

    /** A context for each device of these platforms that passes all the filters. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The filters are only read.
    public static CLMultiContext create(CLPlatform[] platforms, Filter<CLDevice>... filters) {
        if (Objects.requireNonNull(platforms, "platform list was null").length == 0) {
            throw new IllegalArgumentException("platform list was empty");
        }
        List<CLDevice> devices = new ArrayList<>();
        for (CLPlatform platform : platforms) {
            Collections.addAll(devices, platform.listCLDevices(filters));
        }
        return create(devices);
    }

    /** A context for each device. */
    public static CLMultiContext create(Collection<CLDevice> devices) {
        if (devices.isEmpty()) {
            throw new IllegalArgumentException("device list was empty");
        }
        CLMultiContext created = new CLMultiContext();
        try {
            for (CLDevice device : devices) {
                created.contexts.add(CLContext.create(device));
            }
        } catch (RuntimeException e) {
            created.release();
            throw e;
        }
        return created;
    }

    /** Takes over existing contexts. */
    public static CLMultiContext wrap(CLContext... contexts) {
        CLMultiContext wrapped = new CLMultiContext();
        Collections.addAll(wrapped.contexts, contexts);
        return wrapped;
    }

    /** Releases each context that is not yet released. */
    @Override
    public void release() {
        if (released.getAndSet(true)) {
            throw new RuntimeException("CLMultiContext already released");
        }
        for (CLContext context : contexts) {
            if (!context.isReleased()) {
                context.release();
            }
        }
        contexts.clear();
    }

    public List<CLContext> getContexts() {
        return Collections.unmodifiableList(contexts);
    }

    /** The devices of all the contexts. */
    public List<CLDevice> getDevices() {
        List<CLDevice> devices = new ArrayList<>();
        for (CLContext context : contexts) {
            Collections.addAll(devices, context.getDevices());
        }
        return devices;
    }

    @Override
    public boolean isReleased() {
        return released.get();
    }

    @Override
    public String toString() {
        return "CLMultiContext [" + contexts.size() + " contexts, "
                + getDevices().size() + " devices]";
    }
}
