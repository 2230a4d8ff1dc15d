package org.ferrocl.lowlevel;

import static org.junit.jupiter.api.Assertions.assertThrows;

import com.jogamp.opencl.llb.CL20;
import org.ferrocl.testing.TestDriver;

/** Prints what a function of OpenCL 1.2 throws on a 1.1 platform, where calling it would jump to address 0. */
public final class OldPlatform {
    private OldPlatform() {}

    public static void main(String[] args) {
        TestDriver.poseAsVersion(1, 1);
        try (Rig rig = new Rig() {}) {
            System.out.println(assertThrows(
                    UnsupportedOperationException.class,
                    () -> ((CL20) rig.cl).clEnqueueMarkerWithWaitList(rig.queue, 0, null, null)));
        }
    }
}
