package com.jogamp.opencl.util;

import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLDevice;
import com.jogamp.opencl.CLPlatform;
import com.jogamp.opencl.CLVersion;
import com.jogamp.opengl.GLContext;
import java.util.Arrays;
import java.util.Locale;

/** Common conditions on platforms. */
public class CLPlatformFilters {
    public CLPlatformFilters() {}

    /** Platforms of this version or a later one. */
    public static Filter<CLPlatform> version(CLVersion version) {
        return platform -> platform.isAtLeast(version);
    }

    /** Platforms with a device of this type. */
    public static Filter<CLPlatform> type(CLDevice.Type type) {
        return platform -> platform.listCLDevices(type).length > 0;
    }

    /** Platforms with a device that can share memory with OpenGL. */
    public static Filter<CLPlatform> glSharing() {
        return withDevice(CLDeviceFilters.glSharing());
    }

    /** Platforms with a device that can share memory with OpenGL, from the vendor of {@code context}. */
    public static Filter<CLPlatform> glSharing(GLContext context) {
        return new SameVendorAsGl(context);
    }

    /** Platforms that have all of these extensions. */
    public static Filter<CLPlatform> extension(String... extensions) {
        return platform -> platform.getExtensions().containsAll(Arrays.asList(extensions));
    }

    /** Platforms with a device whose queues support all of these modes. */
    public static Filter<CLPlatform> queueMode(CLCommandQueue.Mode... modes) {
        return withDevice(CLDeviceFilters.queueMode(modes));
    }

    private static Filter<CLPlatform> withDevice(Filter<CLDevice> filter) {
        return platform -> Arrays.stream(platform.listCLDevices()).anyMatch(filter::accept);
    }

    /** A class of its own, so that the other filters work without JOGL. */
    private static final class SameVendorAsGl implements Filter<CLPlatform> {
        private final GLContext context;

        SameVendorAsGl(GLContext context) {
            this.context = context;
        }

        @Override
        public boolean accept(CLPlatform platform) {
            String glVendor = context.getGL().glGetString(com.jogamp.opengl.GL.GL_VENDOR);
            return company(glVendor).equals(company(platform.getVendor()))
                    && glSharing().accept(platform);
        }

        /** A company's GL and CL drivers spell its name differently, but begin it alike; AMD's do not even that. */
        private static String company(String vendor) {
            String word = String.valueOf(vendor).toLowerCase(Locale.ROOT).split("[^a-z]", 2)[0];
            return word.equals("ati") || word.equals("advanced") ? "amd" : word;
        }
    }
}
