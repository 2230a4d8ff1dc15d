package org.ferrocl;

/** The objects among a kernel's arguments. The driver does not retain them, so a launch enters them. */
final class ArgumentObjects {
    /** After this many launches with the same objects, they are bundled. */
    private static final int LAUNCHES_TO_BUNDLE = 256;

    /** What a launch has entered. */
    interface Guard {
        void end();
    }

    private final Kernel kernel;
    private final KernelHandle handle;

    // Guarded by the kernel's lock.
    private Slots slots;
    private int sameLaunches;
    private boolean mayHaveBackings;

    ArgumentObjects(Kernel kernel, int count) {
        this.kernel = kernel;
        handle = (KernelHandle) kernel.handle;
        slots = new Slots(new Resource[count]);
    }

    /** Takes null for a value. */
    void set(int index, Resource object) {
        if (slots.objects[index] != object) {
            // A listener that the driver calls during a launch must not change what that launch has entered.
            if (slots.launches > 0) {
                slots = new Slots(slots.objects.clone());
            }
            slots.objects[index] = object;
            mayHaveBackings |= object instanceof Memory && ((Memory) object).hasBacking();
            sameLaunches = 0;
            handle.unbundle();
        }
    }

    /** Enters all, or throws. */
    Guard enter() {
        Bundle bundle = handle.bundle;
        return bundle != null && bundle.enter() ? bundle : enterEach();
    }

    private Guard enterEach() {
        Resource[] objects = slots.objects;
        for (int i = 0; i < objects.length; i++) {
            Resource object = objects[i];
            if (object != null && !object.handle.enter()) {
                Entered.leave(objects.clone(), i);
                throw kernel.dialect.error(
                        object.handle.kind.invalid,
                        kernel.parameter(i) + " of " + kernel + " is " + object + ", which was released");
            }
        }
        slots.launches++;
        if (++sameLaunches == LAUNCHES_TO_BUNDLE) {
            handle.bundle = new Bundle(objects);
        }
        return slots;
    }

    void checkBackings() {
        if (mayHaveBackings) {
            Memory.checkBacking(slots.objects);
        }
    }

    private static final class Slots implements Guard {
        final Resource[] objects;
        int launches;

        Slots(Resource[] objects) {
            this.objects = objects;
        }

        @Override
        public void end() {
            Entered.leave(objects, objects.length);
            launches--;
        }
    }
}
