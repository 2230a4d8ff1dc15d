package com.jogamp.opencl;

import static com.jogamp.opencl.CLEventList.waits;
import static com.jogamp.opencl.CLEventList.wanted;

import com.jogamp.opencl.gl.CLGLObject;
import org.ferrocl.Event;
import org.ferrocl.Memory;
import org.ferrocl.Queue;

/** The commands of {@link CLCommandQueue} that take objects from OpenGL and give them back. */
final class GlSharing {
    private GlSharing() {}

    /** A program's own implementation of {@link CLGLObject} has only a handle, and then all go by their handles. */
    static Event handOver(
            Queue queue, boolean acquire, CLEventList condition, CLEventList events, CLGLObject... objects) {
        Memory[] ours = new Memory[objects.length];
        long[] handles = new long[objects.length];
        boolean allOurs = true;
        for (int i = 0; i < objects.length; i++) {
            handles[i] = objects[i].getID();
            if (objects[i] instanceof CLMemory) {
                ours[i] = ((CLMemory<?>) objects[i]).core;
                ours[i].requireLive();
            } else {
                allOurs = false;
            }
        }
        return allOurs
                ? queue.shareWithGl(acquire, ours, waits(condition), wanted(events))
                : queue.shareWithGl(acquire, handles, waits(condition), wanted(events));
    }
}
