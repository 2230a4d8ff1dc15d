package org.ferrocl;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A memory object's lifetime, which also ends that of its mappings. */
final class MemoryHandle extends Handle {
    private final long context;
    private final long bytes;

    /** Null unless the dialect collects. */
    private final Budget budget;

    /** Whether OpenGL owns the storage, and so may change its size. */
    volatile boolean isShared;

    private Mappings mappings;

    MemoryHandle(Kind kind, long id, Handle parent, Context context, long size) {
        super(kind, id, parent);
        this.context = context.id;
        this.bytes = kind == Kind.SUB_BUFFER ? 0 : size;
        this.budget = context.dialect.collects() ? context.budget : null;
        count(bytes);
    }

    private void count(long change) {
        if (budget != null) {
            budget.live.addAndGet(change);
        }
    }

    synchronized void mapped(long address, Queue queue) {
        if (mappings == null) {
            mappings = new Mappings();
        }
        mappings.open.computeIfAbsent(address, key -> new ArrayDeque<>(1)).add(new Open(queue));
    }

    synchronized void unmapped(long address) {
        Deque<Open> open = mappings == null ? null : mappings.open.get(address);
        if (open != null && open.poll() != null && open.isEmpty()) {
            mappings.open.remove(address);
        }
    }

    /** Has {@code invalidate} applied to a view of mapped memory, if it is still reachable when the memory goes. */
    synchronized <T> void watch(T view, Consumer<? super T> invalidate) {
        if (mappings.views.size() >= mappings.pruneAt) {
            mappings.views.removeIf(earlier -> earlier.get() == null);
            mappings.pruneAt = 2 * mappings.views.size() + 1;
        }
        mappings.views.add(new View<>(view, invalidate));
    }

    @Override
    void destroy() throws DriverException {
        count(-bytes);
        // Nothing uses the handle any more, so nothing else touches the mappings.
        if (mappings != null) {
            mappings.views.forEach(View::invalidate);
            mappings.open.forEach((address, open) -> open.forEach(mapping -> unmap(address, mapping)));
            mappings = null;
        }
        super.destroy();
    }

    /** Some drivers keep an object for as long as it is mapped. */
    private void unmap(long address, Open mapping) {
        boolean ownQueue = mapping.queue.enter();
        try {
            long queue = ownQueue ? mapping.queue.id : Cl.clCreateCommandQueue(context, mapping.device, 0);
            try {
                Cl.clEnqueueUnmapMemObject(queue, id, address, null, false);
                Cl.clFlush(queue);
            } finally {
                if (!ownQueue) {
                    Cl.clReleaseCommandQueue(queue);
                }
            }
        } catch (DriverException e) {
            Native.warn("cannot unmap " + this + " before its release: " + Status.name(e.status));
        } finally {
            if (ownQueue) {
                mapping.queue.leave();
            }
        }
    }

    @Override
    long bytes() {
        return bytes;
    }

    private static final class Mappings {
        final Map<Long, Deque<Open>> open = new HashMap<>();
        final List<View<?>> views = new ArrayList<>();

        /** Collected views are dropped each time the list has doubled. */
        int pruneAt;
    }

    private static final class Open {
        final Handle queue;
        final long device;

        Open(Queue queue) {
            this.queue = queue.handle;
            this.device = queue.device().id;
        }
    }

    private static final class View<T> extends WeakReference<T> {
        private final Consumer<? super T> invalidate;

        View(T view, Consumer<? super T> invalidate) {
            super(view);
            this.invalidate = invalidate;
        }

        void invalidate() {
            T view = get();
            if (view != null) {
                invalidate.accept(view);
            }
        }
    }
}
