package org.ferrocl;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The objects that were live in a context at one moment. For programs: {@link #toString} is the report, and says where
 * each object was created while {@link Diagnostics#recordOrigins} was on.
 */
public final class LiveObjects {
    private static final int FRAMES_SHOWN = 5;

    private final String context;
    private final List<Handle> handles = new ArrayList<>();
    private final long pinnedBytes;

    LiveObjects(Handle context) {
        this.context = context.toString();
        addChildren(context);
        for (Runnable action : Reaper.openActions()) {
            if (action instanceof EventHandle && ((EventHandle) action).context() == context) {
                handles.add((Handle) action);
            }
        }
        handles.removeIf(Handle::isReleased);
        pinnedBytes = Native.statistics(context.id)[Diagnostics.PINNED_BYTES];
    }

    private void addChildren(Handle parent) {
        for (Handle child : parent.children()) {
            handles.add(child);
            addChildren(child);
        }
    }

    /** How many queues, memory objects, samplers, programs, kernels and events are not released. */
    public int count() {
        return handles.size();
    }

    long memoryCount() {
        return handles.stream().filter(handle -> handle.bytes() > 0).count();
    }

    /** The size of the buffers and images. A sub-buffer adds nothing. */
    public long bytes() {
        return handles.stream().mapToLong(Handle::bytes).sum();
    }

    /** The host memory that is pinned for this context's transfers. */
    public long pinnedBytes() {
        return pinnedBytes;
    }

    @Override
    public String toString() {
        Map<Kind, Tally> kinds = new EnumMap<>(Kind.class);
        for (Handle handle : handles) {
            kinds.computeIfAbsent(handle.kind, kind -> new Tally()).add(handle);
        }
        StringBuilder report = new StringBuilder(context + ": " + count() + " live objects, " + bytes() + " bytes, "
                + pinnedBytes + " bytes of host memory pinned");
        kinds.forEach((kind, tally) -> {
            report.append("\n  ").append(kind.noun).append(": ").append(tally.count);
            report.append(tally.bytes > 0 ? ", " + tally.bytes + " bytes" : "");
            tally.origins.forEach((frames, count) ->
                    report.append("\n    ").append(count).append(" created").append(frames));
        });
        return report.toString();
    }

    private static final class Tally {
        final Map<String, Integer> origins = new LinkedHashMap<>();
        int count;
        long bytes;

        void add(Handle handle) {
            count++;
            bytes += handle.bytes();
            if (handle.origin != null) {
                origins.merge(programFrames(handle.origin), 1, Integer::sum);
            }
        }
    }

    /** The stack from the program's call into a facade outwards. */
    private static String programFrames(Throwable origin) {
        StringBuilder frames = new StringBuilder();
        int shown = 0;
        for (StackTraceElement frame : origin.getStackTrace()) {
            if ((shown > 0 || !isOurs(frame.getClassName())) && shown++ < FRAMES_SHOWN) {
                frames.append("\n      at ").append(frame);
            }
        }
        return frames.toString();
    }

    private static boolean isOurs(String className) {
        String itsPackage = className.substring(0, className.lastIndexOf('.') + 1);
        return itsPackage.equals("org.ferrocl.")
                || itsPackage.startsWith("com.jogamp.opencl.")
                || itsPackage.startsWith("com.nativelibs4java.opencl.");
    }
}
