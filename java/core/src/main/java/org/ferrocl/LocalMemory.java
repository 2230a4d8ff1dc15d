package org.ferrocl;

/** What a kernel asks of a device's local memory. The kernel's lock guards it. */
final class LocalMemory {
    private final long[] argumentBytes;
    private long fitsOn;

    LocalMemory(int arguments) {
        argumentBytes = new long[arguments];
    }

    void set(int index, long bytes) {
        if (argumentBytes[index] != bytes) {
            argumentBytes[index] = bytes;
            fitsOn = 0;
        }
    }

    /**
     * CPU drivers write past their local memory instead of refusing. Others refuse by themselves, and some grant more
     * than they report.
     */
    void check(Kernel kernel, Device device) {
        if (fitsOn == device.id) {
            return;
        }
        String shortage = device.isCpu() ? shortage(kernel, device) : "";
        if (!shortage.isEmpty()) {
            throw kernel.refusal(Status.OUT_OF_RESOURCES, "clEnqueueNDRangeKernel", kernel + shortage);
        }
        fitsOn = device.id;
    }

    /** What is asked and what there is; empty if it fits. */
    String shortage(Kernel kernel, Device device) {
        long arguments = 0;
        for (long bytes : argumentBytes) {
            arguments += Math.min(bytes, Integer.MAX_VALUE);
        }
        long needed = Math.max(arguments, kernel.workGroupInfo(device).number(Query.KERNEL_LOCAL_MEM_SIZE));
        long limit = device.number(Query.DEVICE_LOCAL_MEM_SIZE);
        if (needed <= limit) {
            return "";
        }
        StringBuilder text = new StringBuilder(
                "; it needs " + needed + " bytes of local memory, but " + device.name() + " has " + limit);
        for (int i = 0; i < argumentBytes.length; i++) {
            if (argumentBytes[i] > 0) {
                text.append("; " + kernel.parameter(i) + " asks for " + argumentBytes[i]);
            }
        }
        return text.toString();
    }
}
