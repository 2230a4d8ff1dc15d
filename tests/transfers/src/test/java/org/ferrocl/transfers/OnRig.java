package org.ferrocl.transfers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.ferrocl.Diagnostics;
import org.ferrocl.testing.Eventually;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a context of its own, and checks that nothing is left of it. */
abstract class OnRig {
    final Rig rig = new Rig();

    static void assumeTestDriver() {
        assumeTrue(System.getenv("OPENCL_LAYERS") != null, "only the test driver shows this");
    }

    @AfterEach
    void leavesNothing() {
        rig.close();
        assertEquals(0, Diagnostics.pins());
        Eventually.holds("nothing is held", () -> Diagnostics.heldBuffers() + Diagnostics.globalReferences() == 0);
    }
}
