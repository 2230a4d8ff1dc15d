package com.nativelibs4java.opencl;

import com.nativelibs4java.util.EnumValues;
import com.nativelibs4java.util.ValuedEnum;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ferrocl.Device;

/** A device, or a part of one. */
public class CLDevice extends CLAbstractEntity {
    private static final int CL_DEVICE_PARTITION_PROPERTIES = 0x1044;
    private static final int CL_DEVICE_PARTITION_TYPE = 0x1046;
    private static final int CL_DEVICE_REFERENCE_COUNT = 0x1047;

    private final CLPlatform platform;
    private final Device device;
    private final CLDevice parent;

    CLDevice(CLPlatform platform, Device device) {
        this(platform, device, null);
    }

    private CLDevice(CLPlatform platform, Device device, CLDevice parent) {
        super(device.id());
        this.platform = platform;
        this.device = device;
        this.parent = parent;
    }

    /** The one of {@code devices} that the driver means, which may name the whole of which that is a part. */
    static CLDevice among(CLDevice[] devices, long id) {
        for (CLDevice candidate : devices) {
            for (CLDevice whole = candidate; whole != null; whole = whole.parent) {
                if (whole.device.id() == id) {
                    return candidate;
                }
            }
        }
        return new CLDevice(devices[0].platform, devices[0].platform.resource().device(id));
    }

    @Override
    Device resource() {
        return device;
    }

    static Device[] resources(CLDevice[] devices) {
        Device[] resources = new Device[devices.length];
        for (int i = 0; i < devices.length; i++) {
            resources[i] = devices[i].device;
        }
        return resources;
    }

    /** Contexts and queues go on using a part of a device, so that is left to the collector. */
    @Override
    protected void clear() {}

    public CLPlatform getPlatform() {
        return platform;
    }

    /** A queue for this device, which must be one of the context's. */
    public CLQueue createQueue(CLContext context, QueueProperties... properties) {
        long bits = 0;
        for (QueueProperties property : properties) {
            bits |= property.value();
        }
        return new CLQueue(context, this, bits);
    }

    public CLQueue createQueue(EnumSet<QueueProperties> properties, CLContext context) {
        return new CLQueue(context, this, QueueProperties.getValue(properties));
    }

    public CLQueue createOutOfOrderQueue(CLContext context) {
        return createQueue(context, QueueProperties.OutOfOrderExecModeEnable);
    }

    public CLQueue createProfilingQueue(CLContext context) {
        return createQueue(context, QueueProperties.ProfilingEnable);
    }

    /** Splits the device into as many parts of this size as fit. */
    public CLDevice[] createSubDevicesEqually(int computeUnits) {
        return partition(PartitionType.Equally.value(), computeUnits);
    }

    /** Splits off one part for each number of compute units. */
    public CLDevice[] createSubDevicesByCounts(long... computeUnits) {
        // The list of counts ends with a 0 of its own.
        long[] properties = new long[computeUnits.length + 2];
        properties[0] = PartitionType.ByCounts.value();
        System.arraycopy(computeUnits, 0, properties, 1, computeUnits.length);
        return partition(properties);
    }

    /** Splits the device into the groups of compute units that share a cache or memory. */
    public CLDevice[] createSubDevicesByAffinity(AffinityDomain domain) {
        return partition(PartitionType.ByAffinityDomain.value(), domain.value());
    }

    private CLDevice[] partition(long... properties) {
        platform.require("1.2", "Partitioning a device");
        return device.partition(properties).stream()
                .map(part -> new CLDevice(platform, part, this))
                .toArray(CLDevice[]::new);
    }

    /** The device that this is a part of, or null. */
    public CLDevice getParent() {
        return parent;
    }

    /** The ways in which the device can be split. */
    public EnumSet<PartitionType> getPartitionProperties() {
        EnumSet<PartitionType> types = EnumSet.noneOf(PartitionType.class);
        for (long property : infos.getLongs(this, CL_DEVICE_PARTITION_PROPERTIES)) {
            PartitionType type = EnumValues.getEnum(property, PartitionType.class);
            if (type != null) {
                types.add(type);
            }
        }
        return types;
    }

    /** The domain along which this part was split off, or null. */
    public AffinityDomain getPartitionAffinityDomain() {
        long[] partition = infos.getLongs(this, CL_DEVICE_PARTITION_TYPE);
        return partition.length > 1 && partition[0] == PartitionType.ByAffinityDomain.value()
                ? AffinityDomain.getEnum(partition[1])
                : null;
    }

    public long getReferenceCount() {
        return infos.getLong(this, CL_DEVICE_REFERENCE_COUNT);
    }

    /** A text that is equal for devices which take the same binaries. */
    public String createSignature() {
        return String.join("|", getName(), getVendor(), getDriverVersion(), getProfile());
    }

    /** Groups devices by their {@link #createSignature}. */
    public static Map<String, List<CLDevice>> getDevicesBySignature(List<CLDevice> devices) {
        Map<String, List<CLDevice>> groups = new LinkedHashMap<>();
        for (CLDevice device : devices) {
            groups.computeIfAbsent(device.createSignature(), signature -> new ArrayList<>())
                    .add(device);
        }
        return groups;
    }

    public ByteOrder getByteOrder() {
        return isEndianLittle() ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    }

    public ByteOrder getKernelsDefaultByteOrder() {
        return getByteOrder();
    }

    /** The same as {@link #getOpenCLCVersion}; {@link #getVersion} has the version of OpenCL itself. */
    public String getOpenCLVersion() {
        return getOpenCLCVersion();
    }

    @InfoName("Out of order queues support")
    public boolean hasOutOfOrderQueueSupport() {
        return getQueueProperties().contains(QueueProperties.OutOfOrderExecModeEnable);
    }

    public boolean hasExtension(String name) {
        return Arrays.asList(getExtensions()).contains(name.trim());
    }

    public boolean isDoubleSupported() {
        return isDoubleSupportedKHR() || isDoubleSupportedAMD();
    }

    public boolean isDoubleSupportedKHR() {
        return hasExtension("cl_khr_fp64");
    }

    public boolean isDoubleSupportedAMD() {
        return hasExtension("cl_amd_fp64");
    }

    public boolean isHalfSupported() {
        return hasExtension("cl_khr_fp16");
    }

    public boolean isByteAddressableStoreSupported() {
        return hasExtension("cl_khr_byte_addressable_store");
    }

    public boolean isGlobalInt32BaseAtomicsSupported() {
        return hasExtension("cl_khr_global_int32_base_atomics");
    }

    public boolean isGlobalInt32ExtendedAtomicsSupported() {
        return hasExtension("cl_khr_global_int32_extended_atomics");
    }

    public boolean isLocalInt32BaseAtomicsSupported() {
        return hasExtension("cl_khr_local_int32_base_atomics");
    }

    public boolean isLocalInt32ExtendedAtomicsSupported() {
        return hasExtension("cl_khr_local_int32_extended_atomics");
    }

    public boolean isGLSharingSupported() {
        return hasExtension("cl_khr_gl_sharing") || hasExtension("cl_APPLE_gl_sharing");
    }

    /** Has the pragmas that enable doubles name the extension that this device has: Khronos's or AMD's. */
    public String replaceDoubleExtensionByExtensionActuallyAvailable(String source) {
        if (!source.contains("_fp64") || !isDoubleSupported()) {
            return source;
        }
        return source.replaceAll(
                "(#\\s*pragma\\s+OPENCL\\s+EXTENSION\\s+)cl_(?:khr|amd)_fp64",
                isDoubleSupportedKHR() ? "$1cl_khr_fp64" : "$1cl_amd_fp64");
    }

    @InfoName("CL_DEVICE_TYPE")
    public EnumSet<Type> getType() {
        return Type.getEnumSet(infos.getLong(this, 0x1000));
    }

    @InfoName("CL_DEVICE_VENDOR_ID")
    public int getVendorId() {
        return infos.getInt(this, 0x1001);
    }

    @InfoName("CL_DEVICE_MAX_COMPUTE_UNITS")
    public int getMaxComputeUnits() {
        return infos.getInt(this, 0x1002);
    }

    @InfoName("CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS")
    public int getMaxWorkItemDimensions() {
        return infos.getInt(this, 0x1003);
    }

    @InfoName("CL_DEVICE_MAX_WORK_GROUP_SIZE")
    public long getMaxWorkGroupSize() {
        return infos.getLong(this, 0x1004);
    }

    @InfoName("CL_DEVICE_MAX_WORK_ITEM_SIZES")
    public long[] getMaxWorkItemSizes() {
        return infos.getLongs(this, 0x1005);
    }

    @InfoName("CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR")
    public int getPreferredVectorWidthChar() {
        return infos.getInt(this, 0x1006);
    }

    @InfoName("CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT")
    public int getPreferredVectorWidthShort() {
        return infos.getInt(this, 0x1007);
    }

    @InfoName("CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT")
    public int getPreferredVectorWidthInt() {
        return infos.getInt(this, 0x1008);
    }

    @InfoName("CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG")
    public int getPreferredVectorWidthLong() {
        return infos.getInt(this, 0x1009);
    }

    @InfoName("CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT")
    public int getPreferredVectorWidthFloat() {
        return infos.getInt(this, 0x100A);
    }

    @InfoName("CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE")
    public int getPreferredVectorWidthDouble() {
        return infos.getInt(this, 0x100B);
    }

    @InfoName("CL_DEVICE_ADDRESS_BITS")
    public int getAddressBits() {
        return infos.getInt(this, 0x100D);
    }

    @InfoName("CL_DEVICE_MAX_READ_IMAGE_ARGS")
    public int getMaxReadImageArgs() {
        return infos.getInt(this, 0x100E);
    }

    @InfoName("CL_DEVICE_MAX_WRITE_IMAGE_ARGS")
    public int getMaxWriteImageArgs() {
        return infos.getInt(this, 0x100F);
    }

    @InfoName("CL_DEVICE_MAX_MEM_ALLOC_SIZE")
    public long getMaxMemAllocSize() {
        return infos.getLong(this, 0x1010);
    }

    @InfoName("CL_DEVICE_IMAGE2D_MAX_WIDTH")
    public long getImage2DMaxWidth() {
        return infos.getLong(this, 0x1011);
    }

    @InfoName("CL_DEVICE_IMAGE2D_MAX_HEIGHT")
    public long getImage2DMaxHeight() {
        return infos.getLong(this, 0x1012);
    }

    @InfoName("CL_DEVICE_IMAGE3D_MAX_WIDTH")
    public long getImage3DMaxWidth() {
        return infos.getLong(this, 0x1013);
    }

    @InfoName("CL_DEVICE_IMAGE3D_MAX_HEIGHT")
    public long getImage3DMaxHeight() {
        return infos.getLong(this, 0x1014);
    }

    @InfoName("CL_DEVICE_IMAGE3D_MAX_DEPTH")
    public long getImage3DMaxDepth() {
        return infos.getLong(this, 0x1015);
    }

    @InfoName("CL_DEVICE_IMAGE_SUPPORT")
    public boolean hasImageSupport() {
        return infos.getBool(this, 0x1016);
    }

    @InfoName("CL_DEVICE_MAX_PARAMETER_SIZE")
    public long getMaxParameterSize() {
        return infos.getLong(this, 0x1017);
    }

    @InfoName("CL_DEVICE_MAX_SAMPLERS")
    public int getMaxSamplers() {
        return infos.getInt(this, 0x1018);
    }

    @InfoName("CL_DEVICE_MEM_BASE_ADDR_ALIGN")
    public int getMemBaseAddrAlign() {
        return infos.getInt(this, 0x1019);
    }

    @InfoName("CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE")
    public int getMinDataTypeAlign() {
        return infos.getInt(this, 0x101A);
    }

    @InfoName("CL_DEVICE_SINGLE_FP_CONFIG")
    public EnumSet<FpConfig> getSingleFPConfig() {
        return FpConfig.getEnumSet(infos.getLong(this, 0x101B));
    }

    @InfoName("CL_DEVICE_GLOBAL_MEM_CACHE_TYPE")
    public GlobalMemCacheType getGlobalMemCacheType() {
        return GlobalMemCacheType.getEnum(infos.getLong(this, 0x101C));
    }

    @InfoName("CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE")
    public int getGlobalMemCachelineSize() {
        return infos.getInt(this, 0x101D);
    }

    @InfoName("CL_DEVICE_GLOBAL_MEM_CACHE_SIZE")
    public long getGlobalMemCacheSize() {
        return infos.getLong(this, 0x101E);
    }

    @InfoName("CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE")
    public long getMaxConstantBufferSize() {
        return infos.getLong(this, 0x1020);
    }

    @InfoName("CL_DEVICE_MAX_CONSTANT_ARGS")
    public int getMaxConstantArgs() {
        return infos.getInt(this, 0x1021);
    }

    @InfoName("CL_DEVICE_LOCAL_MEM_TYPE")
    public LocalMemType getLocalMemType() {
        return LocalMemType.getEnum(infos.getLong(this, 0x1022));
    }

    @InfoName("CL_DEVICE_LOCAL_MEM_SIZE")
    public long getLocalMemSize() {
        return infos.getLong(this, 0x1023);
    }

    @InfoName("CL_DEVICE_ERROR_CORRECTION_SUPPORT")
    public boolean hasErrorCorrectionSupport() {
        return infos.getBool(this, 0x1024);
    }

    @InfoName("CL_DEVICE_PROFILING_TIMER_RESOLUTION")
    public long getProfilingTimerResolution() {
        return infos.getLong(this, 0x1025);
    }

    @InfoName("CL_DEVICE_ENDIAN_LITTLE")
    public boolean isEndianLittle() {
        return infos.getBool(this, 0x1026);
    }

    @InfoName("CL_DEVICE_AVAILABLE")
    public boolean isAvailable() {
        return infos.getBool(this, 0x1027);
    }

    @InfoName("CL_DEVICE_COMPILER_AVAILABLE")
    public boolean isCompilerAvailable() {
        return infos.getBool(this, 0x1028);
    }

    @InfoName("CL_DEVICE_EXECUTION_CAPABILITIES")
    public EnumSet<ExecutionCapability> getExecutionCapabilities() {
        return ExecutionCapability.getEnumSet(infos.getLong(this, 0x1029));
    }

    @InfoName("CL_DEVICE_QUEUE_PROPERTIES")
    public EnumSet<QueueProperties> getQueueProperties() {
        return QueueProperties.getEnumSet(infos.getLong(this, 0x102A));
    }

    @InfoName("CL_DEVICE_NAME")
    public String getName() {
        return infos.getString(this, 0x102B);
    }

    @InfoName("CL_DEVICE_VENDOR")
    public String getVendor() {
        return infos.getString(this, 0x102C);
    }

    @InfoName("CL_DRIVER_VERSION")
    public String getDriverVersion() {
        return infos.getString(this, 0x102D);
    }

    @InfoName("CL_DEVICE_PROFILE")
    public String getProfile() {
        return infos.getString(this, 0x102E);
    }

    @InfoName("CL_DEVICE_VERSION")
    public String getVersion() {
        return infos.getString(this, 0x102F);
    }

    @InfoName("CL_DEVICE_EXTENSIONS")
    public String[] getExtensions() {
        return infos.getList(this, 0x1030, " ");
    }

    @InfoName("CL_DEVICE_DOUBLE_FP_CONFIG")
    public EnumSet<FpConfig> getDoubleFpConfig() {
        return FpConfig.getEnumSet(isDoubleSupported() ? infos.getLong(this, 0x1032) : 0);
    }

    @InfoName("CL_DEVICE_HALF_FP_CONFIG")
    public EnumSet<FpConfig> getHalfFpConfig() {
        return FpConfig.getEnumSet(isHalfSupported() ? infos.getLong(this, 0x1033) : 0);
    }

    @InfoName("CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF")
    public long getPreferredVectorWidthHalf() {
        return infos.getLong(this, 0x1034);
    }

    @InfoName("CL_DEVICE_HOST_UNIFIED_MEMORY")
    public boolean isHostUnifiedMemory() {
        return infos.getBool(this, 0x1035);
    }

    @InfoName("CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR")
    public int getNativeVectorWidthChar() {
        return infos.getInt(this, 0x1036);
    }

    @InfoName("CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT")
    public int getNativeVectorWidthShort() {
        return infos.getInt(this, 0x1037);
    }

    @InfoName("CL_DEVICE_NATIVE_VECTOR_WIDTH_INT")
    public int getNativeVectorWidthInt() {
        return infos.getInt(this, 0x1038);
    }

    @InfoName("CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG")
    public int getNativeVectorWidthLong() {
        return infos.getInt(this, 0x1039);
    }

    @InfoName("CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT")
    public int getNativeVectorWidthFloat() {
        return infos.getInt(this, 0x103A);
    }

    @InfoName("CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE")
    public int getNativeVectorWidthDouble() {
        return infos.getInt(this, 0x103B);
    }

    @InfoName("CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF")
    public long getNativeVectorWidthHalf() {
        return infos.getLong(this, 0x103C);
    }

    @InfoName("CL_DEVICE_OPENCL_C_VERSION")
    public String getOpenCLCVersion() {
        return platform.has("1.1") ? infos.getString(this, 0x103D) : "OpenCL C 1.0";
    }

    @InfoName("CL_DEVICE_LINKER_AVAILABLE")
    public boolean isLinkerAvailable() {
        return infos.getBool(this, 0x103E);
    }

    @InfoName("CL_DEVICE_BUILT_IN_KERNELS")
    public String[] getBuiltInKernels() {
        return infos.getList(this, 0x103F, ";");
    }

    @InfoName("CL_DEVICE_IMAGE_MAX_BUFFER_SIZE")
    public long getImageMaxBufferSize() {
        return infos.getLong(this, 0x1040);
    }

    @InfoName("CL_DEVICE_IMAGE_MAX_ARRAY_SIZE")
    public long getImageMaxArraySize() {
        return infos.getLong(this, 0x1041);
    }

    @InfoName("CL_DEVICE_PREFERRED_INTEROP_USER_SYNC")
    public boolean isPreferredInteropUserSync() {
        return infos.getBool(this, 0x1048);
    }

    @InfoName("CL_DEVICE_PRINTF_BUFFER_SIZE")
    public long getPrintfBufferSize() {
        return infos.getLong(this, 0x1049);
    }

    @InfoName("CL_DEVICE_MAX_CLOCK_FREQUENCY")
    public int getMaxClockFrequency() {
        return infos.getInt(this, 0x100C);
    }

    @InfoName("CL_DEVICE_GLOBAL_MEM_SIZE")
    public long getGlobalMemSize() {
        return infos.getLong(this, 0x101F);
    }

    @Override
    public String toString() {
        return getName() + " (" + platform.getName() + ")";
    }

    /** The kinds of device. */
    public enum Type implements ValuedEnum {
        CPU(1 << 1),
        GPU(1 << 2),
        Accelerator(1 << 3),
        Default(1),
        All(0xFFFFFFFFL);

        private final long value;

        Type(long value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        public static long getValue(EnumSet<Type> set) {
            return EnumValues.getValue(set);
        }

        public static EnumSet<Type> getEnumSet(long bits) {
            return EnumValues.getEnumSet(bits, Type.class);
        }
    }

    /** The options of a command queue. */
    public enum QueueProperties implements ValuedEnum {
        OutOfOrderExecModeEnable(1),
        ProfilingEnable(1 << 1);

        private final long value;

        QueueProperties(long value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        public static long getValue(EnumSet<QueueProperties> set) {
            return EnumValues.getValue(set);
        }

        public static EnumSet<QueueProperties> getEnumSet(long bits) {
            return EnumValues.getEnumSet(bits, QueueProperties.class);
        }
    }

    /** What a device can run. */
    public enum ExecutionCapability implements ValuedEnum {
        Kernel(1),
        NativeKernel(1 << 1);

        private final long value;

        ExecutionCapability(long value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        public static long getValue(EnumSet<ExecutionCapability> set) {
            return EnumValues.getValue(set);
        }

        public static EnumSet<ExecutionCapability> getEnumSet(long bits) {
            return EnumValues.getEnumSet(bits, ExecutionCapability.class);
        }
    }

    /** The floating-point features of a device. */
    public enum FpConfig implements ValuedEnum {
        Denorm(1),
        InfNan(1 << 1),
        RoundToNearest(1 << 2),
        RoundToZero(1 << 3),
        RoundToInf(1 << 4),
        FMA(1 << 5),
        CorrectlyRoundedDivideSqrt(1 << 7),
        SoftFloat(1 << 6);

        private final long value;

        FpConfig(long value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        public static long getValue(EnumSet<FpConfig> set) {
            return EnumValues.getValue(set);
        }

        public static EnumSet<FpConfig> getEnumSet(long bits) {
            return EnumValues.getEnumSet(bits, FpConfig.class);
        }
    }

    /** How global memory is cached. */
    public enum GlobalMemCacheType implements ValuedEnum {
        None(0),
        ReadOnlyCache(1),
        ReadWriteCache(2);

        private final long value;

        GlobalMemCacheType(long value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        public static GlobalMemCacheType getEnum(long value) {
            return EnumValues.getEnum(value, GlobalMemCacheType.class);
        }
    }

    /** Whether local memory is storage of its own, or a part of global memory. */
    public enum LocalMemType implements ValuedEnum {
        Local(1),
        Global(2);

        private final long value;

        LocalMemType(long value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        public static LocalMemType getEnum(long value) {
            return EnumValues.getEnum(value, LocalMemType.class);
        }
    }

    /** The ways to split a device. */
    public enum PartitionType implements ValuedEnum {
        Equally(0x1086),
        ByCounts(0x1087),
        ByAffinityDomain(0x1088);

        private final long value;

        PartitionType(long value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        public static long getValue(EnumSet<PartitionType> set) {
            return EnumValues.getValue(set);
        }

        public static EnumSet<PartitionType> getEnumSet(long bits) {
            return EnumValues.getEnumSet(bits, PartitionType.class);
        }
    }

    /** What the compute units of a part share. */
    public enum AffinityDomain implements ValuedEnum {
        NUMA(1),
        L4Cache(1 << 1),
        L3Cache(1 << 2),
        L2Cache(1 << 3),
        L1Cache(1 << 4),
        NextPartitionable(1 << 5);

        private final long value;

        AffinityDomain(long value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        public static AffinityDomain getEnum(long value) {
            return EnumValues.getEnum(value, AffinityDomain.class);
        }
    }
}
