package org.ferrocl;

import java.util.ArrayList;
import java.util.List;

/**
 * Stands for several objects, so that a call enters one handle in place of each. It is a user of them all, and is
 * released with the first.
 */
final class Bundle extends Handle implements ArgumentObjects.Guard {
    private final List<Handle> members = new ArrayList<>();

    /** The caller is using the objects. Nulls are passed over. */
    Bundle(Resource[] objects) {
        super(Kind.KERNEL, 0, null);
        hold();
        for (Resource object : objects) {
            if (object != null) {
                members.add(object.handle);
                object.handle.join(this);
            }
        }
        drop();
    }

    @Override
    public void end() {
        leave();
    }

    @Override
    void destroy() {
        for (Handle member : members) {
            member.quit(this);
        }
    }
}
