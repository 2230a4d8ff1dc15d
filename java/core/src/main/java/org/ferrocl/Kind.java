package org.ferrocl;

/** The kinds of OpenCL object, in the order in which a parent releases them. */
enum Kind {
    EVENT("event", -58),
    KERNEL("kernel", -48),
    PROGRAM("program", -44),
    SAMPLER("sampler", -41),
    SUB_BUFFER("sub-buffer", -38),
    IMAGE("image", -38),
    BUFFER("buffer", -38),
    QUEUE("command queue", -36),
    CONTEXT("context", -34),
    SUB_DEVICE("sub-device", -33),
    DEVICE("device", -33),
    PLATFORM("platform", -32);

    final String noun;

    /** The status that OpenCL gives for an invalid object of this kind. */
    final int invalid;

    Kind(String noun, int invalid) {
        this.noun = noun;
        this.invalid = invalid;
    }

    void release(long id) throws DriverException {
        if (this == EVENT) {
            Cl.clReleaseEvent(id);
        } else if (this == KERNEL) {
            Cl.clReleaseKernel(id);
        } else if (this == PROGRAM) {
            Cl.clReleaseProgram(id);
        } else if (this == SAMPLER) {
            Cl.clReleaseSampler(id);
        } else if (this == SUB_BUFFER || this == IMAGE || this == BUFFER) {
            Cl.clReleaseMemObject(id);
        } else if (this == QUEUE) {
            Cl.clReleaseCommandQueue(id);
        } else if (this == CONTEXT) {
            Cl.clReleaseContext(id);
        } else if (this == SUB_DEVICE) {
            Cl.clReleaseDevice(id);
        }
    }
}
