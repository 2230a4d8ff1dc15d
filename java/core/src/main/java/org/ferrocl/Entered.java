package org.ferrocl;

import java.util.Arrays;

/** The objects of a list that a call is using. They are a copy, as other threads may change the list meanwhile. */
final class Entered {
    static final Entered NONE = new Entered(new Resource[0], null);

    /** The objects, without the list's nulls. */
    final Resource[] resources;

    /** Their handles, or null if there are none. */
    final long[] ids;

    private Entered(Resource[] resources, long[] ids) {
        this.resources = resources;
        this.ids = ids;
    }

    /** Enters all or none. The list may be null or hold nulls. */
    static Entered all(Resource... list) {
        if (list == null || list.length == 0) {
            return NONE;
        }
        Resource[] resources = new Resource[list.length];
        int count = 0;
        try {
            for (Resource resource : list) {
                if (resource != null) {
                    resource.enter();
                    resources[count++] = resource;
                }
            }
        } catch (RuntimeException e) {
            leave(resources, count);
            throw e;
        }
        long[] ids = new long[count];
        for (int i = 0; i < count; i++) {
            ids[i] = resources[i].id;
        }
        return count == 0 ? NONE : new Entered(count < list.length ? Arrays.copyOf(resources, count) : resources, ids);
    }

    void leave() {
        leave(resources, resources.length);
    }

    /** Leaves the first {@code count}, passing over nulls. */
    static void leave(Resource[] resources, int count) {
        for (int i = 0; i < count; i++) {
            if (resources[i] != null) {
                resources[i].leave();
            }
        }
    }
}
