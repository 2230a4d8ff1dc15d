package com.nativelibs4java.opencl;

import com.nativelibs4java.util.EnumValues;
import com.nativelibs4java.util.ValuedEnum;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.bridj.Pointer;
import org.ferrocl.Context;
import org.ferrocl.CurrentGl;
import org.ferrocl.Device;
import org.ferrocl.Platform;

/** One OpenCL driver. */
public class CLPlatform extends CLAbstractEntity {
    static final int CL_DEVICE_NOT_FOUND = -1;

    private final Platform platform;

    CLPlatform(Platform platform) {
        super(platform.id());
        this.platform = platform;
    }

    @Override
    Platform resource() {
        return platform;
    }

    /** A platform belongs to the system. */
    @Override
    protected void clear() {}

    @InfoName("CL_PLATFORM_PROFILE")
    public String getProfile() {
        return infos.getString(this, 0x0900);
    }

    @InfoName("CL_PLATFORM_VERSION")
    public String getVersion() {
        return platform.version();
    }

    @InfoName("CL_PLATFORM_NAME")
    public String getName() {
        return infos.getString(this, 0x0902);
    }

    @InfoName("CL_PLATFORM_VENDOR")
    public String getVendor() {
        return infos.getString(this, 0x0903);
    }

    @InfoName("CL_PLATFORM_EXTENSIONS")
    public String[] getExtensions() {
        return infos.getList(this, 0x0904, " ");
    }

    public boolean hasExtension(String name) {
        return Arrays.asList(getExtensions()).contains(name.trim());
    }

    @InfoName("cl_nv_device_attribute_query")
    public boolean isNVDeviceAttributeQuerySupported() {
        return hasExtension("cl_nv_device_attribute_query");
    }

    @InfoName("cl_nv_compiler_options")
    public boolean isNVCompilerOptionsSupported() {
        return hasExtension("cl_nv_compiler_options");
    }

    @InfoName("cl_khr_byte_addressable_store")
    public boolean isByteAddressableStoreSupported() {
        return hasExtension("cl_khr_byte_addressable_store");
    }

    @InfoName("cl_khr_gl_sharing")
    public boolean isGLSharingSupported() {
        return hasExtension("cl_khr_gl_sharing") || hasExtension("cl_APPLE_gl_sharing");
    }

    /** Whether the platform has this version of OpenCL, such as "1.2", or a later one. */
    boolean has(String version) {
        return platform.version().compareTo("OpenCL " + version) >= 0;
    }

    void require(String version, String feature) {
        if (!has(version)) {
            throw new CLException.CLVersionException(
                    feature + " needs OpenCL " + version + ", but " + getName() + " has " + getVersion());
        }
    }

    public CLDevice[] listAllDevices(boolean onlyAvailable) {
        return listDevices(CLDevice.Type.All, onlyAvailable);
    }

    public CLDevice[] listGPUDevices(boolean onlyAvailable) {
        return listDevices(CLDevice.Type.GPU, onlyAvailable);
    }

    public CLDevice[] listCPUDevices(boolean onlyAvailable) {
        return listDevices(CLDevice.Type.CPU, onlyAvailable);
    }

    /** A type with no members gives an empty array. */
    public CLDevice[] listDevices(CLDevice.Type type, boolean onlyAvailable) {
        List<CLDevice> devices = new ArrayList<>();
        for (Device found : platform.devices(type.value())) {
            CLDevice device = new CLDevice(this, found);
            if (!onlyAvailable || device.isAvailable()) {
                devices.add(device);
            }
        }
        return devices.toArray(new CLDevice[0]);
    }

    /** The device that {@code FERROCL_DEVICE} names if it is here, or else the one with most compute units. */
    public CLDevice getBestDevice() {
        CLDevice chosen = JavaCL.chosenDevice();
        return chosen != null && equals(chosen.getPlatform())
                ? chosen
                : getBestDevice(
                        Collections.singletonList(DeviceFeature.MaxComputeUnits), Arrays.asList(listAllDevices(true)));
    }

    /** The best by these preferences, the last of equals, or null if there is no device. */
    public static CLDevice getBestDevice(List<DeviceFeature> preferences, Collection<CLDevice> devices) {
        DeviceComparator comparator = new DeviceComparator(preferences);
        CLDevice best = null;
        for (CLDevice device : devices) {
            if (best == null || comparator.compare(device, best) >= 0) {
                best = device;
            }
        }
        return best;
    }

    /** Creates a context. {@code properties} may be null; their values are numbers, pointers or platforms. */
    public CLContext createContext(Map<ContextProperties, Object> properties, CLDevice... devices) {
        long[] pairs = new long[properties == null ? 0 : 2 * properties.size()];
        if (properties != null) {
            int at = 0;
            for (Map.Entry<ContextProperties, Object> property : properties.entrySet()) {
                pairs[at++] = property.getKey().value();
                pairs[at++] = propertyValue(property.getValue());
            }
        }
        return create(pairs, devices);
    }

    private static long propertyValue(Object value) {
        if (value instanceof Number) {
            return ((Number) value).longValue();
        } else if (value instanceof Pointer) {
            return ((Pointer<?>) value).getPeer();
        } else if (value instanceof CLPlatform) {
            return ((CLPlatform) value).getEntity();
        }
        throw new IllegalArgumentException("A context property is a number, a pointer or a platform, not " + value);
    }

    private CLContext create(long[] properties, CLDevice[] devices) {
        requireDevices(devices);
        return new CLContext(this, Context.create(platform, properties, CLDevice.resources(devices), 0, null), devices);
    }

    static void requireDevices(CLDevice[] devices) {
        if (devices.length == 0) {
            throw new IllegalArgumentException("A context needs at least one device");
        }
    }

    /** Creates a context that shares with this thread's OpenGL context, on the devices that can. */
    public CLContext createContextFromCurrentGL() {
        CLDevice[] sharing = Arrays.stream(listAllDevices(true))
                .filter(CLDevice::isGLSharingSupported)
                .toArray(CLDevice[]::new);
        if (sharing.length == 0) {
            throw new UnsupportedOperationException("No device of " + getName() + " can share with OpenGL");
        }
        return createGLCompatibleContext(sharing);
    }

    /** Creates a context that shares with this thread's OpenGL context. */
    public CLContext createGLCompatibleContext(CLDevice... devices) {
        for (CLDevice device : devices) {
            if (!device.isGLSharingSupported()) {
                throw new UnsupportedOperationException(device + " cannot share with OpenGL");
            }
        }
        long[] properties = CurrentGl.properties();
        if (properties.length == 0) {
            throw new UnsupportedOperationException("No OpenGL context is current on this thread");
        }
        return create(properties, devices);
    }

    public void unloadPlatformCompiler() {
        require("1.2", "unloadPlatformCompiler");
        platform.unloadCompiler();
    }

    @Override
    public String toString() {
        return getName() + " {vendor: " + getVendor() + ", version: " + getVersion() + ", profile: " + getProfile()
                + ", extensions: " + Arrays.toString(getExtensions()) + "}";
    }

    /** What a program may prefer in a device. */
    public enum DeviceFeature {
        CPU,
        GPU,
        Accelerator,
        MaxComputeUnits,
        NativeEndianness,
        DoubleSupport,
        ImageSupport,
        OutOfOrderQueueSupport,
        MostImageFormats;

        /** More is better. */
        int score(CLDevice device) {
            switch (this) {
                case MaxComputeUnits:
                    return device.getMaxComputeUnits();
                case MostImageFormats:
                    return imageFormats(device);
                default:
                    return isIn(device) ? 1 : 0;
            }
        }

        private boolean isIn(CLDevice device) {
            switch (this) {
                case NativeEndianness:
                    return device.getByteOrder().equals(ByteOrder.nativeOrder());
                case DoubleSupport:
                    return device.isDoubleSupported();
                case ImageSupport:
                    return device.hasImageSupport();
                case OutOfOrderQueueSupport:
                    return device.hasOutOfOrderQueueSupport();
                default:
                    return device.getType().contains(CLDevice.Type.valueOf(name()));
            }
        }

        private static int imageFormats(CLDevice device) {
            if (!device.hasImageSupport()) {
                return 0;
            }
            CLContext context = JavaCL.createContext(null, device);
            try {
                return context.getSupportedImageFormats(CLMem.Flags.ReadWrite, CLMem.ObjectType.Image2D).length;
            } finally {
                context.release();
            }
        }
    }

    /** Orders devices from worst to best: by the first feature, then by the next. */
    public static class DeviceComparator implements Comparator<CLDevice> {
        private final List<DeviceFeature> features;

        public DeviceComparator(List<DeviceFeature> features) {
            this.features = features;
        }

        @Override
        public int compare(CLDevice a, CLDevice b) {
            for (DeviceFeature feature : features) {
                int order = Integer.compare(feature.score(a), feature.score(b));
                if (order != 0) {
                    return order;
                }
            }
            return 0;
        }
    }

    /** The properties that a context may be created with. */
    public enum ContextProperties implements ValuedEnum {
        GLContext(0x2008),
        EGLDisplay(0x2009),
        GLXDisplay(0x200A),
        WGLHDC(0x200B),
        Platform(0x1084),
        CGLShareGroupApple(0x10000000),
        CGLShareGroup(0x200C);

        private final long value;

        ContextProperties(long value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        public static long getValue(EnumSet<ContextProperties> set) {
            return EnumValues.getValue(set);
        }

        public static EnumSet<ContextProperties> getEnumSet(long bits) {
            return EnumValues.getEnumSet(bits, ContextProperties.class);
        }
    }
}
