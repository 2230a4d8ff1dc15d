package org.ferrocl;

/** OpenCL's error codes, and the shape of every error message. */
public final class Status {
    static final int DEVICE_NOT_FOUND = -1;
    static final int MEM_OBJECT_ALLOCATION_FAILURE = -4;
    static final int OUT_OF_RESOURCES = -5;
    static final int OUT_OF_HOST_MEMORY = -6;
    static final int PROFILING_INFO_NOT_AVAILABLE = -7;
    static final int MEM_COPY_OVERLAP = -8;
    static final int BUILD_PROGRAM_FAILURE = -11;
    static final int MISALIGNED_SUB_BUFFER_OFFSET = -13;
    static final int EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST = -14;
    static final int INVALID_VALUE = -30;
    static final int INVALID_IMAGE_SIZE = -40;
    static final int INVALID_BUILD_OPTIONS = -43;
    static final int INVALID_PROGRAM_EXECUTABLE = -45;
    static final int INVALID_KERNEL_NAME = -46;
    static final int INVALID_ARG_INDEX = -49;
    static final int INVALID_ARG_VALUE = -50;
    static final int INVALID_KERNEL_ARGS = -52;
    static final int INVALID_WORK_DIMENSION = -53;
    static final int INVALID_WORK_GROUP_SIZE = -54;
    static final int INVALID_WORK_ITEM_SIZE = -55;
    static final int INVALID_OPERATION = -59;
    static final int INVALID_BUFFER_SIZE = -61;
    static final int INVALID_GLOBAL_WORK_SIZE = -63;
    static final int PLATFORM_NOT_FOUND_KHR = -1001;

    /** The names of -1 and down. */
    private static final String RUN_TIME = "DEVICE_NOT_FOUND DEVICE_NOT_AVAILABLE COMPILER_NOT_AVAILABLE"
            + " MEM_OBJECT_ALLOCATION_FAILURE OUT_OF_RESOURCES OUT_OF_HOST_MEMORY PROFILING_INFO_NOT_AVAILABLE"
            + " MEM_COPY_OVERLAP IMAGE_FORMAT_MISMATCH IMAGE_FORMAT_NOT_SUPPORTED BUILD_PROGRAM_FAILURE MAP_FAILURE"
            + " MISALIGNED_SUB_BUFFER_OFFSET EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST COMPILE_PROGRAM_FAILURE"
            + " LINKER_NOT_AVAILABLE LINK_PROGRAM_FAILURE DEVICE_PARTITION_FAILED KERNEL_ARG_INFO_NOT_AVAILABLE";

    /** The names of -30 and down, after {@code INVALID_}. */
    private static final String INVALID = "VALUE DEVICE_TYPE PLATFORM DEVICE CONTEXT QUEUE_PROPERTIES COMMAND_QUEUE"
            + " HOST_PTR MEM_OBJECT IMAGE_FORMAT_DESCRIPTOR IMAGE_SIZE SAMPLER BINARY BUILD_OPTIONS PROGRAM"
            + " PROGRAM_EXECUTABLE KERNEL_NAME KERNEL_DEFINITION KERNEL ARG_INDEX ARG_VALUE ARG_SIZE KERNEL_ARGS"
            + " WORK_DIMENSION WORK_GROUP_SIZE WORK_ITEM_SIZE GLOBAL_OFFSET EVENT_WAIT_LIST EVENT OPERATION GL_OBJECT"
            + " BUFFER_SIZE MIP_LEVEL GLOBAL_WORK_SIZE PROPERTY IMAGE_DESCRIPTOR COMPILER_OPTIONS LINKER_OPTIONS"
            + " DEVICE_PARTITION_COUNT PIPE_SIZE DEVICE_QUEUE SPEC_ID";

    /** The names of -1000 and down. */
    private static final String KHR = "INVALID_GL_SHAREGROUP_REFERENCE_KHR PLATFORM_NOT_FOUND_KHR";

    private Status() {}

    /** {@code CL_INVALID_VALUE} for -30, and so on. */
    public static String name(int status) {
        if (status <= -1000) {
            return name(status, -1000, "CL_", KHR);
        }
        return status <= -30 ? name(status, -30, "CL_INVALID_", INVALID) : name(status, -1, "CL_", RUN_TIME);
    }

    private static String name(int status, int first, String prefix, String names) {
        String[] words = names.split(" ", -1);
        long index = (long) first - status;
        return index >= 0 && index < words.length ? prefix + words[(int) index] : "status " + status;
    }

    static boolean isOutOfMemory(int status) {
        return status == MEM_OBJECT_ALLOCATION_FAILURE || status == OUT_OF_RESOURCES || status == OUT_OF_HOST_MEMORY;
    }

    static RuntimeException error(Dialect dialect, int status, String function, String details) {
        return dialect.error(status, function + " failed with " + name(status) + ": " + details);
    }
}
