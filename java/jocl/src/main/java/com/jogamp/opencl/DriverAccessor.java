package com.jogamp.opencl;

import com.jogamp.opencl.spi.CLInfoAccessor;
import com.jogamp.opencl.spi.CLPlatformInfoAccessor;
import java.util.List;
import org.ferrocl.Device;
import org.ferrocl.Info;
import org.ferrocl.Platform;
import org.ferrocl.Resource;

/** Reads a platform's or a device's properties from the driver, without GlueGen's native library. */
class DriverAccessor implements CLInfoAccessor {
    private final Info info;

    DriverAccessor(Resource subject) {
        info = subject.info();
    }

    @Override
    public int[] getInts(int key, int n) {
        long[] sizes = info.numbers(key);
        int[] values = new int[n];
        for (int i = 0; i < Math.min(n, sizes.length); i++) {
            values[i] = (int) Math.min(sizes[i], Integer.MAX_VALUE);
        }
        return values;
    }

    @Override
    public long getUInt32Long(int key) {
        return info.number(key) & 0xFFFFFFFFL;
    }

    @Override
    public long getLong(int key) {
        return info.number(key);
    }

    @Override
    public String getString(int key) {
        return info.string(key);
    }

    static final class OfPlatform extends DriverAccessor implements CLPlatformInfoAccessor {
        private final Platform platform;

        OfPlatform(Platform platform) {
            super(platform);
            this.platform = platform;
        }

        @Override
        public long[] getDeviceIDs(long type) {
            List<Device> devices = platform.devices(type);
            long[] ids = new long[devices.size()];
            for (int i = 0; i < ids.length; i++) {
                ids[i] = devices.get(i).id();
            }
            return ids;
        }
    }
}
