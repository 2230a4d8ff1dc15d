package com.jogamp.opencl;

import com.jogamp.common.nio.CachedBufferFactory;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.ferrocl.Event;

/** A list of fixed capacity that commands add their events to, and that other commands wait for. */
public final class CLEventList implements CLResource, AutoCloseable, Iterable<CLEvent> {
    private final int capacity;
    private CLEvent[] events;
    private int size;

    /** An empty list. */
    public CLEventList(int capacity) {
        events = new CLEvent[capacity];
        this.capacity = capacity;
    }

    /** A full list. */
    public CLEventList(CLEvent... events) {
        this.events = events.clone();
        capacity = events.length;
        size = capacity;
        for (CLEvent event : this.events) {
            if (event == null) {
                throw new IllegalArgumentException("An event list cannot hold null");
            }
        }
    }

    /** An empty list. It takes no memory from the factory. */
    public CLEventList(CachedBufferFactory factory, int capacity) {
        this(capacity);
    }

    /** A full list. It takes no memory from the factory. */
    public CLEventList(CachedBufferFactory factory, CLEvent... events) {
        this(events);
    }

    /** What a command with this condition, which may be null, waits for. */
    static Event[] waits(CLEventList condition) {
        return condition == null ? null : condition.all();
    }

    /** Whether a command is to make an event. Throws if there is no room for it. */
    static boolean wanted(CLEventList events) {
        if (events != null && events.size() >= events.capacity) {
            throw new ArrayIndexOutOfBoundsException("The event list is full at its capacity of " + events.capacity
                    + ", so nothing was enqueued; release() empties it");
        }
        return events != null;
    }

    synchronized void add(CLContext context, Event event) {
        if (size == events.length) {
            // Two threads saw the last free place, and both commands are enqueued.
            events = Arrays.copyOf(events, size + 1);
        }
        events[size++] = new CLEvent(context, event);
    }

    private synchronized Event[] all() {
        return range(0, size);
    }

    private synchronized Event[] range(int start, int count) {
        if (start < 0 || count < 0 || count > size - start) {
            throw new IndexOutOfBoundsException(
                    count + " events from index " + start + " are not in a list of " + size);
        }
        Event[] range = new Event[count];
        for (int i = 0; i < count; i++) {
            range[i] = events[start + i].core;
        }
        return range;
    }

    /** Blocks until all events have ended, and throws if one failed. */
    public void waitForEvents() {
        Event.waitFor(all());
    }

    /** The same, for {@code range} events from {@code start}. */
    public void waitForEvents(int start, int range) {
        Event.waitFor(range(start, range));
    }

    /** The same, for one event. */
    public void waitForEvent(int index) {
        Event.waitFor(getEvent(index).core);
    }

    /** Releases the events and empties the list, which can then be used again. */
    @Override
    public void release() {
        CLEvent[] taken;
        synchronized (this) {
            taken = Arrays.copyOf(events, size);
            Arrays.fill(events, 0, size, null);
            size = 0;
        }
        RuntimeException failure = null;
        for (CLEvent event : taken) {
            try {
                event.release();
            } catch (RuntimeException e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    /** The same as {@link #release}. */
    @Override
    public final void close() {
        release();
    }

    public synchronized CLEvent getEvent(int index) {
        if (index >= size) {
            throw new IndexOutOfBoundsException("Index " + index + " is not in a list of " + size + " events");
        }
        return events[index];
    }

    public synchronized int size() {
        return size;
    }

    public int capacity() {
        return capacity;
    }

    /** Whether the list is empty. */
    @Override
    public boolean isReleased() {
        return size() == 0;
    }

    /** Goes through the events that the list holds now. */
    @Override
    public Iterator<CLEvent> iterator() {
        return snapshot().iterator();
    }

    private synchronized List<CLEvent> snapshot() {
        return Arrays.asList(Arrays.copyOf(events, size));
    }

    @Override
    public String toString() {
        return getClass().getName() + snapshot();
    }
}
