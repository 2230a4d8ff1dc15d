package org.bridj;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;

/** The threads that have used a {@link ForeignBlock}. All methods but {@link #recalls} need that block's lock. */
final class Visitors {
    private static final int SLOTS = 256;

    private final Thread first;

    /** The rest, or null while there are none. Weak, since a block may outlive any number of threads. */
    private Set<Thread> rest;

    /** A cache of {@link #rest}, by thread id. */
    private Thread[] recent;

    Visitors(Thread first) {
        this.first = first;
    }

    /** True only of a thread that has been added, and nearly always then. */
    boolean recalls(Thread thread) {
        Thread[] cache = recent;
        return thread == first || (cache != null && cache[slotOf(thread)] == thread);
    }

    void add(Thread thread) {
        if (rest == null) {
            rest = Collections.newSetFromMap(new WeakHashMap<>());
            recent = new Thread[SLOTS];
        }
        rest.add(thread);
        recent[slotOf(thread)] = thread;
    }

    List<Thread> except(Thread thread) {
        List<Thread> all = rest == null ? new ArrayList<>() : new ArrayList<>(rest);
        all.remove(thread);
        if (first != thread) {
            all.add(first);
        }
        return all;
    }

    private static int slotOf(Thread thread) {
        return (int) thread.getId() & (SLOTS - 1);
    }
}
