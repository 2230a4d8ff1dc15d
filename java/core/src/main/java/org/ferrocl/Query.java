package org.ferrocl;

/** The names of the queries that this package makes, as in {@code cl.h} less the {@code CL_}. */
final class Query {
    static final int PLATFORM_VERSION = 0x0901;
    static final int PLATFORM_NAME = 0x0902;
    static final int DEVICE_TYPE = 0x1000;
    static final int DEVICE_MAX_COMPUTE_UNITS = 0x1002;
    static final int DEVICE_MAX_WORK_GROUP_SIZE = 0x1004;
    static final int DEVICE_MAX_WORK_ITEM_SIZES = 0x1005;
    static final int DEVICE_MAX_MEM_ALLOC_SIZE = 0x1010;
    static final int DEVICE_IMAGE2D_MAX_WIDTH = 0x1011;
    static final int DEVICE_IMAGE2D_MAX_HEIGHT = 0x1012;
    static final int DEVICE_IMAGE3D_MAX_WIDTH = 0x1013;
    static final int DEVICE_IMAGE3D_MAX_HEIGHT = 0x1014;
    static final int DEVICE_IMAGE3D_MAX_DEPTH = 0x1015;
    static final int DEVICE_IMAGE_SUPPORT = 0x1016;
    static final int DEVICE_MEM_BASE_ADDR_ALIGN = 0x1019;
    static final int DEVICE_GLOBAL_MEM_SIZE = 0x101F;
    static final int DEVICE_LOCAL_MEM_SIZE = 0x1023;
    static final int DEVICE_NAME = 0x102B;
    static final int DRIVER_VERSION = 0x102D;
    static final int DEVICE_VERSION = 0x102F;
    static final int DEVICE_PLATFORM = 0x1031;
    static final int CONTEXT_DEVICES = 0x1081;
    static final int MEM_SIZE = 0x1102;
    static final int IMAGE_ELEMENT_SIZE = 0x1111;
    static final int IMAGE_WIDTH = 0x1114;
    static final int IMAGE_HEIGHT = 0x1115;
    static final int IMAGE_DEPTH = 0x1116;
    static final int PROGRAM_DEVICES = 0x1163;
    static final int PROGRAM_KERNEL_NAMES = 0x1168;
    static final int PROGRAM_BUILD_STATUS = 0x1181;
    static final int PROGRAM_BUILD_LOG = 0x1183;
    static final int KERNEL_FUNCTION_NAME = 0x1190;
    static final int KERNEL_NUM_ARGS = 0x1191;
    static final int KERNEL_ARG_ADDRESS_QUALIFIER = 0x1196;
    static final int KERNEL_ARG_TYPE_NAME = 0x1198;
    static final int KERNEL_ARG_NAME = 0x119A;
    static final int KERNEL_WORK_GROUP_SIZE = 0x11B0;
    static final int KERNEL_COMPILE_WORK_GROUP_SIZE = 0x11B1;
    static final int KERNEL_LOCAL_MEM_SIZE = 0x11B2;
    static final int EVENT_COMMAND_EXECUTION_STATUS = 0x11D3;

    private Query() {}
}
