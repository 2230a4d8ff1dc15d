package org.ferrocl;

/** A kernel's name and parameters, as far as the driver tells them. */
final class Signature {
    private static final int ADDRESS_LOCAL = 0x119C;
    private static final int ADDRESS_PRIVATE = 0x119E;

    /** What a parameter takes. */
    enum Takes {
        UNKNOWN,
        BUFFER,
        IMAGE,
        SAMPLER,
        LOCAL,
        FLOAT,
        OTHER_VALUE
    }

    final String name;
    final Takes[] takes;

    Signature(long kernel, String name) throws DriverException {
        this.name = name;
        takes = new Takes[(int) Cl.clGetKernelInfoNumber(kernel, Query.KERNEL_NUM_ARGS)];
        for (int i = 0; i < takes.length; i++) {
            takes[i] = classify(kernel, i);
        }
    }

    private static Takes classify(long kernel, int index) {
        try {
            String type = Info.text(Cl.clGetKernelArgInfo(kernel, index, Query.KERNEL_ARG_TYPE_NAME));
            long space = Cl.clGetKernelArgInfoNumber(kernel, index, Query.KERNEL_ARG_ADDRESS_QUALIFIER);
            if (type.endsWith("*")) {
                return space == ADDRESS_LOCAL ? Takes.LOCAL : Takes.BUFFER;
            } else if (type.startsWith("image") && type.endsWith("_t") && space != ADDRESS_PRIVATE) {
                return Takes.IMAGE;
            } else if (type.equals("sampler_t")) {
                return Takes.SAMPLER;
            } else if (type.equals("float")) {
                return Takes.FLOAT;
            }
            // Behind a typedef there may be a pointer, an image or a pipe.
            return space == ADDRESS_PRIVATE ? Takes.OTHER_VALUE : Takes.UNKNOWN;
        } catch (DriverException e) {
            return Takes.UNKNOWN; // OpenCL 1.1, or a program from a binary.
        }
    }
}
