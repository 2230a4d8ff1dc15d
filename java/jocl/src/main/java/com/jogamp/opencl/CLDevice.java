package com.jogamp.opencl;

import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.spi.CLInfoAccessor;
import com.jogamp.opencl.util.CLUtil;
import java.nio.ByteOrder;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.ferrocl.Device;

/** Something that runs kernels. Its getters ask the driver, and give sizes in bytes unless they say otherwise. */
public class CLDevice extends CLObject {
    private final CLPlatform platform;
    private final CLInfoAccessor info;
    private volatile Set<String> extensions;

    protected CLDevice(CLPlatform platform, long id) {
        super(null, id);
        this.platform = platform;
        info = platform.accessorFor(id);
    }

    protected CLDevice(CLContext context, long id) {
        this(context.getPlatform(), id);
        this.context = context;
    }

    final Device core() {
        return platform.core().device(ID);
    }

    static Device[] cores(CLDevice[] devices) {
        if (devices == null) {
            return null;
        }
        Device[] cores = new Device[devices.length];
        for (int i = 0; i < cores.length; i++) {
            cores[i] = devices[i].core();
        }
        return cores;
    }

    /** An in-order queue in this device's context. */
    public CLCommandQueue createCommandQueue() {
        return createCommandQueue(0);
    }

    public CLCommandQueue createCommandQueue(CLCommandQueue.Mode property) {
        return createCommandQueue(property.QUEUE_MODE);
    }

    public CLCommandQueue createCommandQueue(CLCommandQueue.Mode... properties) {
        long bits = 0;
        for (int i = 0; properties != null && i < properties.length; i++) {
            bits |= properties[i].QUEUE_MODE;
        }
        return createCommandQueue(bits);
    }

    /** A queue with these {@code CL_QUEUE_*} bits. */
    public CLCommandQueue createCommandQueue(long properties) {
        if (context == null) {
            throw new IllegalStateException(
                    "this device is not associated with a context; call CLContext.create(device) first");
        }
        return context.createCommandQueue(this, properties);
    }

    @Override
    public CLPlatform getPlatform() {
        return platform;
    }

    @CLProperty("CL_DEVICE_NAME")
    public String getName() {
        return info.getString(CL.CL_DEVICE_NAME);
    }

    /** {@code FULL_PROFILE} or {@code EMBEDDED_PROFILE}. */
    @CLProperty("CL_DEVICE_PROFILE")
    public String getProfile() {
        return info.getString(CL.CL_DEVICE_PROFILE);
    }

    @CLProperty("CL_DEVICE_VENDOR")
    public String getVendor() {
        return info.getString(CL.CL_DEVICE_VENDOR);
    }

    @CLProperty("CL_DEVICE_VENDOR_ID")
    public long getVendorID() {
        return info.getUInt32Long(CL.CL_DEVICE_VENDOR_ID);
    }

    @CLProperty("CL_DEVICE_VERSION")
    public CLVersion getVersion() {
        return new CLVersion(info.getString(CL.CL_DEVICE_VERSION));
    }

    /** The version of OpenCL C that the compiler accepts. */
    @CLProperty("CL_DEVICE_OPENCL_C_VERSION")
    public CLVersion getCVersion() {
        return new CLVersion(info.getString(CL.CL_DEVICE_OPENCL_C_VERSION));
    }

    @CLProperty("CL_DRIVER_VERSION")
    public String getDriverVersion() {
        return info.getString(CL.CL_DRIVER_VERSION);
    }

    /** The type; of a device that claims several, the first. */
    @CLProperty("CL_DEVICE_TYPE")
    public Type getType() {
        return Type.firstOf(info.getLong(CL.CL_DEVICE_TYPE));
    }

    @CLProperty("CL_DEVICE_ADDRESS_BITS")
    public int getAddressBits() {
        return (int) info.getUInt32Long(CL.CL_DEVICE_ADDRESS_BITS);
    }

    @CLProperty("CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT")
    public int getPreferredShortVectorWidth() {
        return (int) info.getUInt32Long(CL.CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT);
    }

    @CLProperty("CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR")
    public int getPreferredCharVectorWidth() {
        return (int) info.getUInt32Long(CL.CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR);
    }

    @CLProperty("CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT")
    public int getPreferredIntVectorWidth() {
        return (int) info.getUInt32Long(CL.CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT);
    }

    @CLProperty("CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG")
    public int getPreferredLongVectorWidth() {
        return (int) info.getUInt32Long(CL.CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG);
    }

    @CLProperty("CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT")
    public int getPreferredFloatVectorWidth() {
        return (int) info.getUInt32Long(CL.CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT);
    }

    @CLProperty("CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE")
    public int getPreferredDoubleVectorWidth() {
        return (int) info.getUInt32Long(CL.CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE);
    }

    @CLProperty("CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR")
    public int getNativeCharVectorWidth() {
        return (int) info.getUInt32Long(CL.CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR);
    }

    @CLProperty("CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT")
    public int getNativeShortVectorWidth() {
        return (int) info.getUInt32Long(CL.CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT);
    }

    @CLProperty("CL_DEVICE_NATIVE_VECTOR_WIDTH_INT")
    public int getNativeIntVectorWidth() {
        return (int) info.getUInt32Long(CL.CL_DEVICE_NATIVE_VECTOR_WIDTH_INT);
    }

    @CLProperty("CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG")
    public int getNativeLongVectorWidth() {
        return (int) info.getUInt32Long(CL.CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG);
    }

    @CLProperty("CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF")
    public int getNativeHalfVectorWidth() {
        return (int) info.getUInt32Long(CL.CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF);
    }

    @CLProperty("CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT")
    public int getNativeFloatVectorWidth() {
        return (int) info.getUInt32Long(CL.CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    }

    @CLProperty("CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE")
    public int getNativeDoubleVectorWidth() {
        return (int) info.getUInt32Long(CL.CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE);
    }

    @CLProperty("CL_DEVICE_MAX_COMPUTE_UNITS")
    public int getMaxComputeUnits() {
        return (int) info.getUInt32Long(CL.CL_DEVICE_MAX_COMPUTE_UNITS);
    }

    /** The most work-items in a group. A kernel may allow fewer. */
    @CLProperty("CL_DEVICE_MAX_WORK_GROUP_SIZE")
    public int getMaxWorkGroupSize() {
        return (int) info.getLong(CL.CL_DEVICE_MAX_WORK_GROUP_SIZE);
    }

    /** In MHz. */
    @CLProperty("CL_DEVICE_MAX_CLOCK_FREQUENCY")
    public int getMaxClockFrequency() {
        return (int) info.getUInt32Long(CL.CL_DEVICE_MAX_CLOCK_FREQUENCY);
    }

    @CLProperty("CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS")
    public int getMaxWorkItemDimensions() {
        return (int) info.getUInt32Long(CL.CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS);
    }

    /** The largest local size in each dimension. */
    @CLProperty("CL_DEVICE_MAX_WORK_ITEM_SIZES")
    public int[] getMaxWorkItemSizes() {
        return info.getInts(CL.CL_DEVICE_MAX_WORK_ITEM_SIZES, getMaxWorkItemDimensions());
    }

    /** The most bytes in all of a kernel's arguments. */
    @CLProperty("CL_DEVICE_MAX_PARAMETER_SIZE")
    public long getMaxParameterSize() {
        return info.getLong(CL.CL_DEVICE_MAX_PARAMETER_SIZE);
    }

    /** The most bytes in one memory object. */
    @CLProperty("CL_DEVICE_MAX_MEM_ALLOC_SIZE")
    public long getMaxMemAllocSize() {
        return info.getLong(CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    }

    /** The alignment of a sub-buffer's offset, in bits. */
    @CLProperty("CL_DEVICE_MEM_BASE_ADDR_ALIGN")
    public long getMemBaseAddrAlign() {
        return info.getUInt32Long(CL.CL_DEVICE_MEM_BASE_ADDR_ALIGN);
    }

    @CLProperty("CL_DEVICE_GLOBAL_MEM_SIZE")
    public long getGlobalMemSize() {
        return info.getLong(CL.CL_DEVICE_GLOBAL_MEM_SIZE);
    }

    @CLProperty("CL_DEVICE_LOCAL_MEM_SIZE")
    public long getLocalMemSize() {
        return info.getLong(CL.CL_DEVICE_LOCAL_MEM_SIZE);
    }

    /** Whether the device and the host share their memory. */
    @CLProperty("CL_DEVICE_HOST_UNIFIED_MEMORY")
    public boolean isMemoryUnified() {
        return info.getUInt32Long(CL.CL_DEVICE_HOST_UNIFIED_MEMORY) != 0;
    }

    @CLProperty("CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE")
    public long getMaxConstantBufferSize() {
        return info.getLong(CL.CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
    }

    @CLProperty("CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE")
    public long getGlobalMemCachelineSize() {
        return info.getUInt32Long(CL.CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE);
    }

    @CLProperty("CL_DEVICE_GLOBAL_MEM_CACHE_SIZE")
    public long getGlobalMemCacheSize() {
        return info.getLong(CL.CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
    }

    @CLProperty("CL_DEVICE_MAX_CONSTANT_ARGS")
    public long getMaxConstantArgs() {
        return info.getUInt32Long(CL.CL_DEVICE_MAX_CONSTANT_ARGS);
    }

    @CLProperty("CL_DEVICE_IMAGE_SUPPORT")
    public boolean isImageSupportAvailable() {
        return info.getUInt32Long(CL.CL_DEVICE_IMAGE_SUPPORT) != 0;
    }

    @CLProperty("CL_DEVICE_MAX_READ_IMAGE_ARGS")
    public int getMaxReadImageArgs() {
        return (int) info.getUInt32Long(CL.CL_DEVICE_MAX_READ_IMAGE_ARGS);
    }

    @CLProperty("CL_DEVICE_MAX_WRITE_IMAGE_ARGS")
    public int getMaxWriteImageArgs() {
        return (int) info.getUInt32Long(CL.CL_DEVICE_MAX_WRITE_IMAGE_ARGS);
    }

    @CLProperty("CL_DEVICE_IMAGE2D_MAX_WIDTH")
    public int getMaxImage2dWidth() {
        return (int) info.getLong(CL.CL_DEVICE_IMAGE2D_MAX_WIDTH);
    }

    @CLProperty("CL_DEVICE_IMAGE2D_MAX_HEIGHT")
    public int getMaxImage2dHeight() {
        return (int) info.getLong(CL.CL_DEVICE_IMAGE2D_MAX_HEIGHT);
    }

    @CLProperty("CL_DEVICE_IMAGE3D_MAX_WIDTH")
    public int getMaxImage3dWidth() {
        return (int) info.getLong(CL.CL_DEVICE_IMAGE3D_MAX_WIDTH);
    }

    @CLProperty("CL_DEVICE_IMAGE3D_MAX_HEIGHT")
    public int getMaxImage3dHeight() {
        return (int) info.getLong(CL.CL_DEVICE_IMAGE3D_MAX_HEIGHT);
    }

    @CLProperty("CL_DEVICE_IMAGE3D_MAX_DEPTH")
    public int getMaxImage3dDepth() {
        return (int) info.getLong(CL.CL_DEVICE_IMAGE3D_MAX_DEPTH);
    }

    @CLProperty("CL_DEVICE_MAX_SAMPLERS")
    public int getMaxSamplers() {
        return (int) info.getUInt32Long(CL.CL_DEVICE_MAX_SAMPLERS);
    }

    /** In nanoseconds. */
    @CLProperty("CL_DEVICE_PROFILING_TIMER_RESOLUTION")
    public long getProfilingTimerResolution() {
        return info.getLong(CL.CL_DEVICE_PROFILING_TIMER_RESOLUTION);
    }

    @CLProperty("CL_DEVICE_EXECUTION_CAPABILITIES")
    public EnumSet<Capabilities> getExecutionCapabilities() {
        return Capabilities.valuesOf((int) info.getLong(CL.CL_DEVICE_EXECUTION_CAPABILITIES));
    }

    /** Empty if the device has no {@code half}. */
    @CLProperty("CL_DEVICE_HALF_FP_CONFIG")
    public EnumSet<FPConfig> getHalfFPConfig() {
        return FPConfig.valuesOf(isHalfFPAvailable() ? (int) info.getLong(CL.CL_DEVICE_HALF_FP_CONFIG) : 0);
    }

    @CLProperty("CL_DEVICE_SINGLE_FP_CONFIG")
    public EnumSet<FPConfig> getSingleFPConfig() {
        return FPConfig.valuesOf((int) info.getLong(CL.CL_DEVICE_SINGLE_FP_CONFIG));
    }

    /** Empty if the device has no {@code double}. */
    @CLProperty("CL_DEVICE_DOUBLE_FP_CONFIG")
    public EnumSet<FPConfig> getDoubleFPConfig() {
        return FPConfig.valuesOf(isDoubleFPAvailable() ? (int) info.getLong(CL.CL_DEVICE_DOUBLE_FP_CONFIG) : 0);
    }

    @CLProperty("CL_DEVICE_LOCAL_MEM_TYPE")
    public LocalMemType getLocalMemType() {
        return LocalMemType.valueOf((int) info.getUInt32Long(CL.CL_DEVICE_LOCAL_MEM_TYPE));
    }

    @CLProperty("CL_DEVICE_GLOBAL_MEM_CACHE_TYPE")
    public GlobalMemCacheType getGlobalMemCacheType() {
        return GlobalMemCacheType.valueOf((int) info.getUInt32Long(CL.CL_DEVICE_GLOBAL_MEM_CACHE_TYPE));
    }

    /** The modes that queues on this device can have. */
    @CLProperty("CL_DEVICE_QUEUE_PROPERTIES")
    public EnumSet<CLCommandQueue.Mode> getQueueProperties() {
        return CLCommandQueue.Mode.valuesOf(info.getLong(CL.CL_DEVICE_QUEUE_PROPERTIES));
    }

    @CLProperty("CL_DEVICE_AVAILABLE")
    public boolean isAvailable() {
        return info.getUInt32Long(CL.CL_DEVICE_AVAILABLE) != 0;
    }

    @CLProperty("CL_DEVICE_COMPILER_AVAILABLE")
    public boolean isCompilerAvailable() {
        return info.getUInt32Long(CL.CL_DEVICE_COMPILER_AVAILABLE) != 0;
    }

    @CLProperty("CL_DEVICE_ENDIAN_LITTLE")
    public boolean isLittleEndian() {
        return info.getUInt32Long(CL.CL_DEVICE_ENDIAN_LITTLE) != 0;
    }

    @CLProperty("CL_DEVICE_ERROR_CORRECTION_SUPPORT")
    public boolean isErrorCorrectionSupported() {
        return info.getUInt32Long(CL.CL_DEVICE_ERROR_CORRECTION_SUPPORT) != 0;
    }

    @CLProperty("cl_khr_fp16")
    public boolean isHalfFPAvailable() {
        return isExtensionAvailable("cl_khr_fp16");
    }

    @CLProperty("cl_khr_fp64")
    public boolean isDoubleFPAvailable() {
        return isExtensionAvailable("cl_khr_fp64");
    }

    @CLProperty("cl_khr_icd")
    public boolean isICDAvailable() {
        return isExtensionAvailable("cl_khr_icd");
    }

    @CLProperty("cl_khr_gl_sharing | cl_APPLE_gl_sharing")
    public boolean isGLMemorySharingSupported() {
        return isExtensionAvailable("cl_khr_gl_sharing") || isExtensionAvailable("cl_APPLE_gl_sharing");
    }

    public boolean isExtensionAvailable(String extension) {
        return getExtensions().contains(extension);
    }

    public ByteOrder getByteOrder() {
        return isLittleEndian() ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    }

    @CLProperty("CL_DEVICE_EXTENSIONS")
    public Set<String> getExtensions() {
        Set<String> known = extensions;
        if (known == null) {
            known = Discovery.extensions(info.getString(CL.CL_DEVICE_EXTENSIONS));
            extensions = known;
        }
        return known;
    }

    /** Every property as text, by its OpenCL name. */
    public Map<String, String> getProperties() {
        return CLUtil.obtainDeviceProperties(this);
    }

    /** Reads the properties that have no getter. */
    public final CLInfoAccessor getCLAccessor() {
        return info;
    }

    @Override
    public String toString() {
        return "CLDevice [id: " + ID + " name: " + getName() + " type: " + getType() + " profile: " + getProfile()
                + "]";
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof CLDevice && ID == ((CLDevice) other).ID;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(ID);
    }

    /** The kinds of kernel that a device runs. */
    public enum Capabilities {
        EXEC_KERNEL(CL.CL_EXEC_KERNEL),
        EXEC_NATIVE_KERNEL(CL.CL_EXEC_NATIVE_KERNEL);

        /** The OpenCL value. */
        public final int CAPS;

        Capabilities(int value) {
            CAPS = value;
        }

        /** The constant for an OpenCL value, or null. */
        public static Capabilities valueOf(int value) {
            return Constants.find(values(), constant -> constant.CAPS == value);
        }

        /** The constants whose bits are set, or null for 0. */
        public static EnumSet<Capabilities> valuesOf(int bits) {
            return bits == 0 ? null : Constants.all(Capabilities.class, constant -> (constant.CAPS & bits) != 0);
        }
    }

    /** The kinds of device, and two ways to ask for them. */
    public enum Type {
        CPU(CL.CL_DEVICE_TYPE_CPU),
        GPU(CL.CL_DEVICE_TYPE_GPU),
        ACCELERATOR(CL.CL_DEVICE_TYPE_ACCELERATOR),
        DEFAULT(CL.CL_DEVICE_TYPE_DEFAULT),
        ALL(CL.CL_DEVICE_TYPE_ALL);

        /** The OpenCL value. */
        public final long TYPE;

        Type(long value) {
            TYPE = value;
        }

        /** The constant for an OpenCL value, or null. */
        public static Type valueOf(long value) {
            return Constants.find(values(), constant -> constant.TYPE == value);
        }

        private static Type firstOf(long bits) {
            for (Type type : values()) {
                if (type != ALL && (type.TYPE & bits) != 0) {
                    return type;
                }
            }
            return null;
        }
    }

    /** What a device's floating-point arithmetic supports. */
    public enum FPConfig {
        DENORM(CL.CL_FP_DENORM),
        INF_NAN(CL.CL_FP_INF_NAN),
        ROUND_TO_NEAREST(CL.CL_FP_ROUND_TO_NEAREST),
        ROUND_TO_INF(CL.CL_FP_ROUND_TO_INF),
        ROUND_TO_ZERO(CL.CL_FP_ROUND_TO_ZERO),
        FMA(CL.CL_FP_FMA);

        /** The OpenCL value. */
        public final int CONFIG;

        FPConfig(int value) {
            CONFIG = value;
        }

        /** The constants whose bits are set. */
        public static EnumSet<FPConfig> valuesOf(int bits) {
            return Constants.all(FPConfig.class, constant -> (constant.CONFIG & bits) != 0);
        }
    }

    /** What the cache of global memory holds. */
    public enum GlobalMemCacheType {
        NONE(CL.CL_NONE),
        READ_ONLY(CL.CL_READ_ONLY_CACHE),
        READ_WRITE(CL.CL_READ_WRITE_CACHE);

        /** The OpenCL value. */
        public final int TYPE;

        GlobalMemCacheType(int value) {
            TYPE = value;
        }

        /** The constant for an OpenCL value, or null. */
        public static GlobalMemCacheType valueOf(int value) {
            return Constants.find(values(), constant -> constant.TYPE == value);
        }
    }

    /** Whether local memory is a part of global memory, or storage of its own. */
    public enum LocalMemType {
        GLOBAL(CL.CL_GLOBAL),
        LOCAL(CL.CL_LOCAL);

        /** The OpenCL value. */
        public final int TYPE;

        LocalMemType(int value) {
            TYPE = value;
        }

        /** The constant for an OpenCL value, or null. */
        public static LocalMemType valueOf(int value) {
            return Constants.find(values(), constant -> constant.TYPE == value);
        }
    }
}
