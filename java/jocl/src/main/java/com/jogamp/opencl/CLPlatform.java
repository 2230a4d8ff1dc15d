package com.jogamp.opencl;

import com.jogamp.common.JogampRuntimeException;
import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.CLBufferBinding;
import com.jogamp.opencl.llb.CLCommandQueueBinding;
import com.jogamp.opencl.llb.CLContextBinding;
import com.jogamp.opencl.llb.CLDeviceBinding;
import com.jogamp.opencl.llb.CLEventBinding;
import com.jogamp.opencl.llb.CLImageBinding;
import com.jogamp.opencl.llb.CLKernelBinding;
import com.jogamp.opencl.llb.CLMemObjBinding;
import com.jogamp.opencl.llb.CLPlatformBinding;
import com.jogamp.opencl.llb.CLProgramBinding;
import com.jogamp.opencl.llb.CLSamplerBinding;
import com.jogamp.opencl.spi.CLAccessorFactory;
import com.jogamp.opencl.spi.CLInfoAccessor;
import com.jogamp.opencl.spi.CLPlatformInfoAccessor;
import com.jogamp.opencl.util.CLUtil;
import com.jogamp.opencl.util.Filter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ferrocl.Device;
import org.ferrocl.OpenCL;
import org.ferrocl.Platform;

/** One OpenCL driver, and the way to its devices. */
public class CLPlatform {
    /** The {@code cl_platform_id}. */
    public final long ID;

    public final CLVersion version;

    /** The low-level binding, once {@link #initialize} has run. */
    @SuppressWarnings("NonFinalStaticField")
    protected static CL cl;

    protected final CLPlatformInfoAccessor info;

    /** Null unless a subclass gave one. Its platform may be unknown to any driver, so {@link #core} is lazy. */
    private final CLAccessorFactory factory;

    private volatile Platform core;
    private Set<String> extensions;

    CLPlatform(Platform core) {
        this.core = core;
        ID = core.id();
        factory = null;
        info = new DriverAccessor.OfPlatform(core);
        version = new CLVersion(core.version());
    }

    /** A platform that reads properties through {@code factory}, or if that is null, from the driver. */
    @SuppressWarnings("StaticAssignmentInConstructor")
    protected CLPlatform(long id, CLAccessorFactory factory) {
        initialize();
        ID = id;
        this.factory = factory;
        info = factory == null ? new DriverAccessor.OfPlatform(core()) : factory.createPlatformInfoAccessor(cl, id);
        version = new CLVersion(info.getString(CL.CL_PLATFORM_VERSION));
    }

    final Platform core() {
        Platform known = core;
        if (known == null) {
            known = Platform.of(JoclDialect.INSTANCE, ID);
            core = known;
        }
        return known;
    }

    final CLInfoAccessor accessorFor(long device) {
        return factory == null
                ? new DriverAccessor(core().device(device))
                : factory.createDeviceInfoAccessor(cl, device);
    }

    /** Whether an OpenCL loader is installed. It may still find no platform. */
    public static boolean isAvailable() {
        return OpenCL.isAvailable();
    }

    /** Loads OpenCL, or throws an exception that says what is missing. The other methods do so by themselves. */
    public static synchronized void initialize() throws JogampRuntimeException {
        if (cl == null) {
            if (!isAvailable()) {
                Discovery.driverPlatforms();
            }
            cl = LowLevel.DEFAULT;
        }
    }

    /** The platform of the device that {@code FERROCL_DEVICE} picks, or else the newest one that has a device. */
    public static CLPlatform getDefault() {
        return Discovery.best(Discovery.platforms(null), Device.ALL);
    }

    /** As {@link #getDefault()}, among the platforms that pass all the filters. Null if none does. */
    @SafeVarargs
    @SuppressWarnings("varargs")
    public static CLPlatform getDefault(Filter<CLPlatform>... filter) {
        return Discovery.best(Discovery.platforms(filter), Device.ALL);
    }

    /** All platforms that answer. */
    public static CLPlatform[] listCLPlatforms() {
        return Discovery.platforms(null).toArray(new CLPlatform[0]);
    }

    /** The platforms that pass all the filters. */
    @SafeVarargs
    @SuppressWarnings("varargs")
    public static CLPlatform[] listCLPlatforms(Filter<CLPlatform>... filter) {
        return Discovery.platforms(filter).toArray(new CLPlatform[0]);
    }

    /** The functions of OpenCL 1.1, as C has them. */
    public static CL getLowLevelCLInterface() {
        initialize();
        return cl;
    }

    /** The binding for the highest version of OpenCL that a device supports: cast it to {@code CL12} or {@code CL20}. */
    public static CL getLowLevelCLInterfaceForDevice(long device) {
        initialize();
        return LowLevel.highestFor(
                new CLVersion(Device.of(JoclDialect.INSTANCE, device).info().string(CL.CL_DEVICE_VERSION)));
    }

    /** Hints that the compiler's memory may be freed. */
    public static void unloadCompiler() {
        OpenCL.unloadCompiler(JoclDialect.INSTANCE);
    }

    public CLDevice[] listCLDevices() {
        return listCLDevices(CLDevice.Type.ALL);
    }

    /** The devices of each type in turn. There may be none. */
    public CLDevice[] listCLDevices(CLDevice.Type... types) {
        List<CLDevice> devices = new ArrayList<>();
        for (CLDevice.Type type : types) {
            for (long id : info.getDeviceIDs(type.TYPE)) {
                devices.add(createDevice(id));
            }
        }
        return devices.toArray(new CLDevice[0]);
    }

    /** The devices that pass all the filters. */
    @SuppressWarnings("unchecked")
    public CLDevice[] listCLDevices(Filter<CLDevice>... filters) {
        List<CLDevice> devices = new ArrayList<>();
        for (CLDevice device : listCLDevices()) {
            if (Discovery.accept(filters, device)) {
                devices.add(device);
            }
        }
        return devices.toArray(new CLDevice[0]);
    }

    /** Makes the object for each device that this platform or one of its contexts lists. */
    protected CLDevice createDevice(long id) {
        return new CLDevice(this, id);
    }

    /** The device that {@code FERROCL_DEVICE} picks, or else the one with most compute units times clock, or null. */
    public CLDevice getMaxFlopsDevice() {
        return Discovery.fastest(Arrays.asList(listCLDevices()));
    }

    /** As {@link #getMaxFlopsDevice()}, among the devices of these types. */
    public CLDevice getMaxFlopsDevice(CLDevice.Type... types) {
        return Discovery.fastest(Arrays.asList(listCLDevices(types)));
    }

    /** As {@link #getMaxFlopsDevice()}, among the devices that pass all the filters. */
    @SuppressWarnings("unchecked")
    public CLDevice getMaxFlopsDevice(Filter<CLDevice>... filter) {
        return Discovery.fastest(Arrays.asList(listCLDevices(filter)));
    }

    @CLProperty("CL_PLATFORM_NAME")
    public String getName() {
        return getInfoString(CL.CL_PLATFORM_NAME);
    }

    @CLProperty("CL_PLATFORM_VERSION")
    public CLVersion getVersion() {
        return version;
    }

    /** The version without the vendor's part, such as {@code OpenCL 1.2}. */
    public String getSpecVersion() {
        return version.getSpecVersion();
    }

    public boolean isAtLeast(CLVersion other) {
        return version.isAtLeast(other);
    }

    public boolean isAtLeast(int major, int minor) {
        return version.isAtLeast(major, minor);
    }

    /** {@code FULL_PROFILE} or {@code EMBEDDED_PROFILE}. */
    @CLProperty("CL_PLATFORM_PROFILE")
    public String getProfile() {
        return getInfoString(CL.CL_PLATFORM_PROFILE);
    }

    @CLProperty("CL_PLATFORM_VENDOR")
    public String getVendor() {
        return getInfoString(CL.CL_PLATFORM_VENDOR);
    }

    public boolean isVendorAMD() {
        return getVendor().contains("Advanced Micro Devices");
    }

    public boolean isVendorIntel() {
        return getVendor().contains("Intel");
    }

    /** What ends the names of this vendor's extension functions. */
    @CLProperty("CL_PLATFORM_ICD_SUFFIX_KHR")
    public String getICDSuffix() {
        return getInfoString(CL.CL_PLATFORM_ICD_SUFFIX_KHR);
    }

    public boolean isExtensionAvailable(String extension) {
        return getExtensions().contains(extension);
    }

    @CLProperty("CL_PLATFORM_EXTENSIONS")
    public synchronized Set<String> getExtensions() {
        if (extensions == null) {
            extensions = Discovery.extensions(getInfoString(CL.CL_PLATFORM_EXTENSIONS));
        }
        return extensions;
    }

    /** Every property as text, by its OpenCL name. */
    public Map<String, String> getProperties() {
        return CLUtil.obtainPlatformProperties(this);
    }

    /** The text of a {@code CL_PLATFORM_*} property. */
    public final String getInfoString(int key) {
        return info.getString(key);
    }

    public final CLPlatformInfoAccessor getCLAccessor() {
        return info;
    }

    protected CLBufferBinding getBufferBinding() {
        return binding();
    }

    protected CLCommandQueueBinding getCommandQueueBinding() {
        return binding();
    }

    protected CLContextBinding getContextBinding() {
        return binding();
    }

    protected CLDeviceBinding getDeviceBinding() {
        return binding();
    }

    protected CLEventBinding getEventBinding() {
        return binding();
    }

    protected CLImageBinding getImageBinding() {
        return binding();
    }

    protected CLKernelBinding getKernelBinding() {
        return binding();
    }

    protected CLMemObjBinding getMemObjectBinding() {
        return binding();
    }

    protected CLPlatformBinding getPlatformBinding() {
        return binding();
    }

    protected CLProgramBinding getProgramBinding() {
        return binding();
    }

    protected CLSamplerBinding getSamplerBinding() {
        return binding();
    }

    /** A cast in each getter keeps the verifier from loading all eleven interfaces at start-up. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private <T> T binding() {
        return (T) getCLBinding();
    }

    /** What {@link CLContext#getCL} returns. The high-level classes do not call the driver through it. */
    protected CL getCLBinding() {
        return getLowLevelCLInterface();
    }

    @Override
    public String toString() {
        return getClass().getSimpleName() + " [name: " + getName() + ", vendor: " + getVendor() + ", profile: "
                + getProfile() + ", version: " + getVersion() + "]";
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof CLPlatform && ID == ((CLPlatform) other).ID;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(ID);
    }
}
