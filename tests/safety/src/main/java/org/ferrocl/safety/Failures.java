package org.ferrocl.safety;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Lets a soak go on past a failure. The first of each kind is printed at once. */
final class Failures {
    private final Map<String, Long> counts = new LinkedHashMap<>();

    void during(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException | AssertionError e) {
            add(e);
        }
    }

    synchronized void add(Throwable failure) {
        // Sizes and handles differ within a kind; the small number of an invalid call makes one.
        String kind = failure.toString().replaceAll("0x\\w+|(?<!call |\\d)\\d+", "N");
        if (counts.merge(kind, 1L, Long::sum) == 1) {
            failure.printStackTrace(System.out);
        }
    }

    synchronized boolean any() {
        return !counts.isEmpty();
    }

    @Override
    public synchronized String toString() {
        return counts.entrySet().stream()
                .map(kind -> kind.getValue() + " times: " + kind.getKey())
                .collect(Collectors.joining("\n"));
    }
}
