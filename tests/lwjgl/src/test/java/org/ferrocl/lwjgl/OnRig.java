package org.ferrocl.lwjgl;

import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a context of its own, and the next one an undisturbed driver. */
abstract class OnRig {
    final Rig rig = new Rig();

    @AfterEach
    void close() {
        TestDriver.reset();
        rig.close();
    }
}
