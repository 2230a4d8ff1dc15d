package org.ferrocl.safety;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.management.JMException;
import javax.management.ObjectName;
import org.ferrocl.Diagnostics;

/** What the process holds while no thread acts. The last two are 0 on a system without {@code /proc}. */
record Footprint(
        long objects, long references, long heldBuffers, long listeners, long pins, long threads, long residentKib) {
    static final String HEADING = "objects  references  held  listeners  pins  threads  resident MiB";

    static Footprint of(World world) throws IOException {
        trimNativeHeap();
        Path file = Path.of("/proc/self/status");
        List<String> status = Files.exists(file) ? Files.readAllLines(file) : List.of();
        return new Footprint(
                world.strayObjects(),
                Diagnostics.globalReferences(),
                Diagnostics.heldBuffers(),
                Diagnostics.listeners() + world.awaitedListeners.get(),
                Diagnostics.pins(),
                field(status, "Threads:"),
                field(status, "VmRSS:"));
    }

    /** Has malloc give back the pages that it keeps for later, which would pass for growth. Returns whether it could. */
    static boolean trimNativeHeap() {
        try {
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "systemTrimNativeHeap",
                            null,
                            null);
            return true;
        } catch (JMException e) {
            return false;
        }
    }

    private static long field(List<String> status, String name) {
        return status.stream()
                .filter(line -> line.startsWith(name))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }

    boolean holdsAsMuchAs(Footprint other) {
        return objects == other.objects
                && references == other.references
                && heldBuffers == other.heldBuffers
                && listeners == other.listeners
                && pins == other.pins;
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%7d  %10d  %4d  %9d  %4d  %7d  %12.1f",
                objects,
                references,
                heldBuffers,
                listeners,
                pins,
                threads,
                residentKib / 1024.0);
    }
}
