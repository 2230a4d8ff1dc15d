package org.ferrocl;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A context: the parent of queues, memory objects, samplers and programs. Events outlive it. */
public final class Context extends Resource {
    private static final long CL_CONTEXT_PLATFORM = 0x1084;

    /** Hears of the errors that the driver reports. */
    public interface ErrorListener {
        /** {@code privateInfo} is a direct copy of the driver's private data, or null. */
        void onError(String message, ByteBuffer privateInfo);
    }

    final Budget budget = new Budget();

    final Cancellation cancellation;

    private final Platform platform;

    /** The devices as the program gave them, so that a sub-device stays reachable. */
    private final Device[] given;

    private Context(Platform platform, long id, Device[] given) {
        super(platform.dialect, new Handle(Kind.CONTEXT, id, null));
        this.platform = platform;
        this.given = given;
        this.cancellation = new Cancellation(platform.isPocl());
    }

    /**
     * Creates a context.
     *
     * @param properties pairs of name and value, or null; the platform is added unless it is among them
     * @param devices the devices, or null for all of the {@code types}
     * @param errors a listener or null; it is held until the context is released, so it must not refer to a context
     *     that the collector is to release
     */
    public static Context create(
            Platform platform, long[] properties, Device[] devices, long types, ErrorListener errors) {
        Device[] given = devices == null ? null : devices.clone();
        Entered entered = Entered.all(given);
        try {
            Listener listener = errors == null ? null : new Errors(errors);
            long[] chosen = given != null && entered.ids == null ? new long[0] : entered.ids;
            long id = Native.createContext(withPlatform(platform, properties), chosen, types, listener);
            return new Context(platform, id, given);
        } catch (DriverException e) {
            String which = given == null ? "devices of type 0x" + Long.toHexString(types) : Arrays.toString(given);
            throw e.in(platform.dialect, which + " of " + platform.name());
        } finally {
            entered.leave();
        }
    }

    private static long[] withPlatform(Platform platform, long[] properties) {
        int length = 0;
        for (; properties != null && length + 1 < properties.length && properties[length] != 0; length += 2) {
            if (properties[length] == CL_CONTEXT_PLATFORM) {
                return properties;
            }
        }
        long[] all = properties == null ? new long[2] : Arrays.copyOf(properties, length + 2);
        all[length] = CL_CONTEXT_PLATFORM;
        all[length + 1] = platform.id;
        return all;
    }

    /** Takes over one reference to a context that was created elsewhere. */
    public static Context adopt(Platform platform, long id) {
        return new Context(platform, id, null);
    }

    public Platform platform() {
        return platform;
    }

    public List<Device> devices() {
        List<Device> devices = new ArrayList<>();
        for (long device : info().numbers(Query.CONTEXT_DEVICES)) {
            devices.add(device(device));
        }
        return devices;
    }

    Device device(long device) {
        for (int i = 0; given != null && i < given.length; i++) {
            if (given[i] != null && given[i].id == device) {
                return given[i];
            }
        }
        return platform.device(device);
    }

    /** The supported image formats, as pairs of channel order and channel type. */
    public int[] imageFormats(long flags, int imageType) {
        enter();
        try {
            long[] formats = Cl.clGetSupportedImageFormats(id, flags, imageType);
            int[] pairs = new int[2 * formats.length];
            for (int i = 0; i < formats.length; i++) {
                pairs[2 * i] = (int) formats[i];
                pairs[2 * i + 1] = (int) (formats[i] >>> Integer.SIZE);
            }
            return pairs;
        } catch (DriverException e) {
            throw failure(e);
        } finally {
            leave();
        }
    }

    /** What is live in this context now. */
    public LiveObjects liveObjects() {
        return new LiveObjects(handle);
    }

    @Override
    long queryNumber(int name) throws DriverException {
        return Cl.clGetContextInfoNumber(id, name);
    }

    @Override
    byte[] queryBytes(int name) throws DriverException {
        return Cl.clGetContextInfo(id, name);
    }

    private static final class Errors implements Listener {
        private final ErrorListener listener;

        Errors(ErrorListener listener) {
            this.listener = listener;
        }

        @Override
        public void notified(int status, String message, byte[] data) {
            ByteBuffer copy = null;
            if (data != null) {
                copy = ByteBuffer.allocateDirect(data.length);
                copy.duplicate().put(data);
            }
            listener.onError(message, copy);
        }
    }
}
