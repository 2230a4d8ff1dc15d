package com.jogamp.opencl;

import com.jogamp.common.nio.PointerBuffer;
import com.jogamp.opencl.CLException.CLInvalidDeviceException;
import com.jogamp.opencl.CLException.CLInvalidImageSizeException;
import com.jogamp.opencl.CLException.CLInvalidValueException;
import com.jogamp.opencl.CLMemory.Mem;
import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.impl.CLImageFormatImpl;
import java.io.IOException;
import java.io.InputStream;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.ferrocl.Allocator;
import org.ferrocl.Context;
import org.ferrocl.Device;
import org.ferrocl.LiveObjects;
import org.ferrocl.Memory;
import org.ferrocl.Program;
import org.ferrocl.Queue;
import org.ferrocl.Sampler;
import org.ferrocl.Uncaught;

/**
 * The devices that share memory objects and programs. A context lists what is created in it, and releasing it releases
 * all of that but the events.
 */
public class CLContext extends CLObjectResource {
    protected CLDevice[] devices;
    protected final Set<CLProgram> programs = newListing();
    protected final Set<CLSampler> samplers = newListing();
    protected final Set<CLMemory<? extends Buffer>> memoryObjects = newListing();

    /** Guarded by its own lock. */
    protected final Map<CLDevice, List<CLCommandQueue>> queuesMap = new HashMap<>();

    protected final CLPlatform platform;

    final Context core;
    private final ErrorDispatcher errors;

    /** Takes over a context from {@link #createContext} or from elsewhere. */
    protected CLContext(CLPlatform platform, long contextID, ErrorDispatcher dispatcher) {
        this(platform, Context.adopt(platform.core(), contextID), dispatcher);
    }

    /** For FerroCL's own subclasses: a context of the devices, or if they are null, of the types. */
    protected CLContext(CLPlatform platform, long[] properties, CLDevice[] devices, long types) {
        this(platform, properties, devices, types, createErrorHandler());
    }

    private CLContext(CLPlatform platform, long[] properties, CLDevice[] given, long types, ErrorDispatcher errors) {
        this(platform, open(platform, errors, properties, given, types), errors);
        for (int i = 0; given != null && i < given.length; i++) {
            given[i].context = this;
        }
    }

    private CLContext(CLPlatform platform, Context core, ErrorDispatcher errors) {
        super(null, core);
        this.platform = platform;
        this.core = core;
        this.errors = errors;
        try {
            List<Device> members = core.devices();
            devices = new CLDevice[members.size()];
            for (int i = 0; i < devices.length; i++) {
                devices[i] = platform.createDevice(members.get(i).id());
                devices[i].context = this;
            }
        } catch (RuntimeException e) {
            core.release();
            throw e;
        }
    }

    private static Context open(
            CLPlatform platform, CLErrorHandler handler, long[] properties, CLDevice[] devices, long types) {
        Context.ErrorListener listener = handler == null
                ? null
                : new Context.ErrorListener() {
                    @Override
                    public void onError(String message, ByteBuffer privateInfo) {
                        handler.onError(message, privateInfo, privateInfo == null ? 0 : privateInfo.capacity());
                    }
                };
        return Context.create(platform.core(), properties, CLDevice.cores(devices), types, listener);
    }

    /** A context of the device that {@code FERROCL_DEVICE} picks, or else of all devices of the default platform. */
    public static CLContext create() {
        return create((CLPlatform) null);
    }

    /** A context of the devices of these types, on the newest platform that has any. */
    public static CLContext create(CLDevice.Type... deviceTypes) {
        return create(null, deviceTypes);
    }

    /** A context of all of a platform's devices. */
    public static CLContext create(CLPlatform platform) {
        return create(platform, CLDevice.Type.ALL);
    }

    /** A context of a platform's devices of these types. With no platform, {@code FERROCL_DEVICE} may pick one. */
    public static CLContext create(CLPlatform platform, CLDevice.Type... deviceTypes) {
        long types = toDeviceBitmap(deviceTypes);
        if (platform != null) {
            return new CLContext(platform, null, null, types);
        }
        CLPlatform best = Discovery.best(Discovery.platforms(null), types);
        Device chosen = Discovery.chosenDevice();
        if (chosen != null && ((chosen.number(CL.CL_DEVICE_TYPE) | CL.CL_DEVICE_TYPE_DEFAULT) & types) != 0) {
            return create(new CLPlatform(chosen.platform()).createDevice(chosen.id()));
        }
        return new CLContext(best, null, null, types);
    }

    /** A context of these devices, which belong to it from now on. */
    public static CLContext create(CLDevice... devices) {
        return new CLContext(platformOf(devices), null, devices, 0);
    }

    /** For FerroCL's own subclasses: the platform of the devices for a new context. */
    protected static CLPlatform platformOf(CLDevice[] devices) {
        if (devices == null) {
            throw new IllegalArgumentException("no devices specified");
        } else if (devices.length == 0) {
            throw new ArrayIndexOutOfBoundsException("A context needs at least one device, but the array is empty");
        }
        for (int i = 0; i < devices.length; i++) {
            if (devices[i] == null) {
                throw new IllegalArgumentException("device " + i + " is null");
            } else if (!devices[i].getPlatform().equals(devices[0].getPlatform())) {
                throw new CLInvalidDeviceException(
                        devices[0] + " and " + devices[i] + " are of different platforms; use a CLMultiContext");
            }
        }
        return devices[0].getPlatform();
    }

    /** Calls {@code clCreateContextFromType}, and returns the handle. */
    protected static long createContextFromType(
            CLPlatform platform, CLErrorHandler handler, PointerBuffer properties, long deviceType) {
        return open(platform, handler, PointerBuffers.remaining(properties), null, deviceType)
                .id();
    }

    /** Calls {@code clCreateContext}, and returns the handle. */
    protected static long createContext(
            CLPlatform platform, CLErrorHandler handler, PointerBuffer properties, CLDevice... devices) {
        return open(platform, handler, PointerBuffers.remaining(properties), devices, 0)
                .id();
    }

    /** A program from its source, still to be built. */
    public CLProgram createProgram(String src) {
        return list(Program.fromSource(core, Objects.requireNonNull(src, "the source is null")));
    }

    /** A program from a stream of UTF-8, which is closed afterwards. */
    public CLProgram createProgram(InputStream source) throws IOException {
        if (source == null) {
            throw new IllegalArgumentException("input stream for program source must not be null");
        }
        try (InputStream in = source) {
            String text = Program.readSource(in).replace("\r\n", "\n").replace('\r', '\n');
            return createProgram(text.isEmpty() || text.endsWith("\n") ? text : text + "\n");
        }
    }

    /** A program from what {@link CLProgram#getBinaries} returned. It must be built too. */
    public CLProgram createProgram(Map<CLDevice, byte[]> binaries) {
        Device[] targets = CLDevice.cores(binaries.keySet().toArray(new CLDevice[0]));
        return list(Program.fromBinaries(core, targets, binaries.values().toArray(new byte[0][])));
    }

    /**
     * Links what {@link CLProgram#compile} made into a new program. A failure carries the log.
     *
     * <p>A FerroCL extension; needs OpenCL 1.2.
     */
    public CLProgram linkProgram(String options, CLProgram... compiled) {
        return list(Program.link(core, null, options, CLProgram.cores(compiled)));
    }

    private CLProgram list(Program created) {
        CLProgram program = new CLProgram(this, created);
        programs.add(program);
        return program;
    }

    /** A buffer of {@code size} elements, with a direct buffer of that size on the host. */
    public final CLBuffer<ShortBuffer> createShortBuffer(int size, Mem... flags) {
        return createBuffer(HostBuffer.allocate(size, Short.BYTES).asShortBuffer(), flags);
    }

    /** A buffer of {@code size} elements, with a direct buffer of that size on the host. */
    public final CLBuffer<IntBuffer> createIntBuffer(int size, Mem... flags) {
        return createBuffer(HostBuffer.allocate(size, Integer.BYTES).asIntBuffer(), flags);
    }

    /** A buffer of {@code size} elements, with a direct buffer of that size on the host. */
    public final CLBuffer<LongBuffer> createLongBuffer(int size, Mem... flags) {
        return createBuffer(HostBuffer.allocate(size, Long.BYTES).asLongBuffer(), flags);
    }

    /** A buffer of {@code size} elements, with a direct buffer of that size on the host. */
    public final CLBuffer<FloatBuffer> createFloatBuffer(int size, Mem... flags) {
        return createBuffer(HostBuffer.allocate(size, Float.BYTES).asFloatBuffer(), flags);
    }

    /** A buffer of {@code size} elements, with a direct buffer of that size on the host. */
    public final CLBuffer<DoubleBuffer> createDoubleBuffer(int size, Mem... flags) {
        return createBuffer(HostBuffer.allocate(size, Double.BYTES).asDoubleBuffer(), flags);
    }

    /** A buffer of {@code size} bytes, with a direct buffer of that size on the host. */
    public final CLBuffer<ByteBuffer> createByteBuffer(int size, Mem... flags) {
        return createByteBuffer(size, Mem.flagsToInt(flags));
    }

    /** The same, for {@code CL_MEM_*} flags. */
    public final CLBuffer<ByteBuffer> createByteBuffer(int size, int flags) {
        return createBuffer(HostBuffer.allocate(size, 1), flags);
    }

    /** A buffer of {@code size} bytes on the device alone. */
    public final CLBuffer<?> createBuffer(int size, Mem... flags) {
        return createBuffer((long) size, flags);
    }

    /** The same, for {@code CL_MEM_*} flags. */
    public final CLBuffer<?> createBuffer(int size, int flags) {
        return newBuffer(HostBuffer.none(), size, flags);
    }

    /**
     * A buffer of {@code size} bytes on the device alone, which may exceed 2 GiB.
     *
     * <p>A FerroCL extension.
     */
    public final CLBuffer<?> createBuffer(long size, Mem... flags) {
        return newBuffer(HostBuffer.none(), size, Mem.flagsToInt(flags));
    }

    /** A buffer as large as {@code directBuffer}, which becomes its host buffer. */
    public final <B extends Buffer> CLBuffer<B> createBuffer(B directBuffer, Mem... flags) {
        return createBuffer(directBuffer, Mem.flagsToInt(flags));
    }

    /** The same, for {@code CL_MEM_*} flags. */
    public final <B extends Buffer> CLBuffer<B> createBuffer(B directBuffer, int flags) {
        if (!directBuffer.isDirect()) {
            throw new IllegalArgumentException("buffer is not direct");
        }
        HostBuffer<B> host = new HostBuffer<>(directBuffer);
        return newBuffer(host, host.bytes(), flags);
    }

    private <B extends Buffer> CLBuffer<B> newBuffer(HostBuffer<B> host, long size, int flags) {
        Memory memory;
        if (!CLMemory.isHostPointerFlag(flags)) {
            memory = Allocator.buffer(core, flags, size, null, 0);
        } else if (host.buffer == null) {
            throw new IllegalArgumentException("no host pointer defined");
        } else {
            memory = Allocator.buffer(core, flags, size, host.memory(), host.startOf(size));
        }
        return list(new CLBuffer<>(this, host, memory, flags, memoryObjects));
    }

    /** An image on the device alone. */
    public final CLImage2d<?> createImage2d(int width, int height, CLImageFormat format, Mem... flags) {
        return createImage2d(null, width, height, 0, format, flags);
    }

    /** An image on the device alone. */
    public final CLImage2d<?> createImage2d(int width, int height, int rowPitch, CLImageFormat format, Mem... flags) {
        return createImage2d(null, width, height, rowPitch, format, flags);
    }

    /** An image with a host buffer. */
    public final <B extends Buffer> CLImage2d<B> createImage2d(
            B directBuffer, int width, int height, CLImageFormat format, Mem... flags) {
        return createImage2d(directBuffer, width, height, 0, format, flags);
    }

    /** An image with a host buffer, whose rows are {@code rowPitch} bytes apart if it is copied or used in place. */
    public final <B extends Buffer> CLImage2d<B> createImage2d(
            B directBuffer, int width, int height, int rowPitch, CLImageFormat format, Mem... flags) {
        int bits = Mem.flagsToInt(flags);
        Memory image = allocateImage(directBuffer, width, height, 0, rowPitch, 0, format, bits);
        return list(new CLImage2d<>(this, directBuffer, format, width, height, image, bits));
    }

    /** An image on the device alone. */
    public final CLImage3d<?> createImage3d(int width, int height, int depth, CLImageFormat format, Mem... flags) {
        return createImage3d(null, width, height, depth, 0, 0, format, flags);
    }

    /** An image on the device alone. */
    public final CLImage3d<?> createImage3d(
            int width, int height, int depth, int rowPitch, int slicePitch, CLImageFormat format, Mem... flags) {
        return createImage3d(null, width, height, depth, rowPitch, slicePitch, format, flags);
    }

    /** An image with a host buffer. */
    public final <B extends Buffer> CLImage3d<B> createImage3d(
            B directBuffer, int width, int height, int depth, CLImageFormat format, Mem... flags) {
        return createImage3d(directBuffer, width, height, depth, 0, 0, format, flags);
    }

    /** An image with a host buffer, which has these pitches in bytes if it is copied or used in place. */
    public final <B extends Buffer> CLImage3d<B> createImage3d(
            B directBuffer,
            int width,
            int height,
            int depth,
            int rowPitch,
            int slicePitch,
            CLImageFormat format,
            Mem... flags) {
        if (depth < 1) {
            throw new CLInvalidImageSizeException("a 3D image cannot have a depth of " + depth);
        }
        int bits = Mem.flagsToInt(flags);
        Memory image = allocateImage(directBuffer, width, height, depth, rowPitch, slicePitch, format, bits);
        return list(new CLImage3d<>(this, directBuffer, format, width, height, depth, image, bits));
    }

    private Memory allocateImage(
            Buffer buffer,
            int width,
            int height,
            int depth,
            int rowPitch,
            int slicePitch,
            CLImageFormat format,
            int flags) {
        HostBuffer<?> host = new HostBuffer<>(CLMemory.isHostPointerFlag(flags) ? buffer : null);
        CLImageFormatImpl codes = format.getFormatImpl();
        try {
            return Allocator.image(
                    core,
                    flags,
                    codes.getImageChannelOrder(),
                    codes.getImageChannelDataType(),
                    width,
                    height,
                    depth,
                    rowPitch,
                    slicePitch,
                    host.buffer == null ? null : host.memory(),
                    host.start());
        } catch (CLInvalidValueException e) {
            throw host.withPosition(e);
        }
    }

    /** For FerroCL's own subclasses: adds a new object to {@link #getMemoryObjects}. */
    protected final <M extends CLMemory<?>> M list(M memory) {
        memoryObjects.add(memory);
        return memory;
    }

    public CLSampler createSampler(
            CLSampler.AddressingMode addrMode, CLSampler.FilteringMode filtMode, boolean normalizedCoords) {
        CLSampler sampler = new CLSampler(this, Sampler.create(core, normalizedCoords, addrMode.MODE, filtMode.MODE));
        samplers.add(sampler);
        return sampler;
    }

    final CLCommandQueue createCommandQueue(CLDevice device, long properties) {
        CLCommandQueue queue =
                new CLCommandQueue(this, Queue.create(core, device.core(), properties), device, properties);
        synchronized (queuesMap) {
            if (!queuesMap.containsKey(device)) {
                queuesMap.put(device, new ArrayList<>());
            }
            queuesMap.get(device).add(queue);
        }
        return queue;
    }

    final void unlist(CLCommandQueue queue) {
        synchronized (queuesMap) {
            List<CLCommandQueue> queues = queuesMap.get(queue.getDevice());
            if (queues != null && queues.remove(queue) && queues.isEmpty()) {
                queuesMap.remove(queue.getDevice());
            }
        }
    }

    @Override
    final void unlist() {
        programs.clear();
        samplers.clear();
        memoryObjects.clear();
        synchronized (queuesMap) {
            queuesMap.clear();
        }
    }

    /** Has {@code handler} told of the errors that the driver reports for this context. */
    public void addCLErrorHandler(CLErrorHandler handler) {
        errors.handlers.add(nonNull(handler));
    }

    public void removeCLErrorHandler(CLErrorHandler handler) {
        errors.handlers.remove(nonNull(handler));
    }

    private static CLErrorHandler nonNull(CLErrorHandler handler) {
        if (handler == null) {
            throw new IllegalArgumentException("handler was null.");
        }
        return handler;
    }

    /** Makes this the context in which {@code device} creates queues. */
    protected void overrideContext(CLDevice device) {
        device.context = this;
    }

    public CLImageFormat[] getSupportedImage2dFormats(Mem... flags) {
        return imageFormats(flags, CL.CL_MEM_OBJECT_IMAGE2D);
    }

    public CLImageFormat[] getSupportedImage3dFormats(Mem... flags) {
        return imageFormats(flags, CL.CL_MEM_OBJECT_IMAGE3D);
    }

    private CLImageFormat[] imageFormats(Mem[] flags, int imageType) {
        int[] pairs = core.imageFormats(Mem.flagsToInt(flags), imageType);
        CLImageFormat[] formats = new CLImageFormat[pairs.length / 2];
        for (int i = 0; i < formats.length; i++) {
            formats[i] = new CLImageFormat(pairs[2 * i], pairs[2 * i + 1]);
        }
        return formats;
    }

    @Override
    public CLPlatform getPlatform() {
        return platform;
    }

    @Override
    public CLContext getContext() {
        return this;
    }

    /** The programs that are not released, as of now. */
    public List<CLProgram> getPrograms() {
        return snapshot(programs);
    }

    /** The buffers and images that are not released, as of now. */
    public List<CLMemory<? extends Buffer>> getMemoryObjects() {
        return snapshot(memoryObjects);
    }

    /** The samplers that are not released, as of now. */
    public List<CLSampler> getSamplers() {
        return snapshot(samplers);
    }

    /**
     * Counts what is not released in this context, to find leaks with.
     *
     * <p>A FerroCL extension.
     */
    public LiveObjects getLiveObjects() {
        return core.liveObjects();
    }

    /** The device that {@code FERROCL_DEVICE} picks, or else the one with most compute units times clock. */
    public CLDevice getMaxFlopsDevice() {
        return Discovery.fastest(Arrays.asList(getDevices()));
    }

    /** As {@link #getMaxFlopsDevice()}, among the devices of exactly that type. Null if there is none. */
    public CLDevice getMaxFlopsDevice(CLDevice.Type type) {
        List<CLDevice> candidates = new ArrayList<>();
        for (CLDevice device : getDevices()) {
            if (type == null || type == device.getType()) {
                candidates.add(device);
            }
        }
        return Discovery.fastest(candidates);
    }

    /** The alignment, in bits, that suits a sub-buffer on every device. */
    public long getMaxMemBaseAddrAlign() {
        long most = 0;
        for (CLDevice device : getDevices()) {
            most = Math.max(most, device.getMemBaseAddrAlign());
        }
        return most;
    }

    public CLDevice[] getDevices() {
        return devices;
    }

    final CLDevice device(long id) {
        for (CLDevice device : devices) {
            if (device.ID == id) {
                return device;
            }
        }
        return new CLDevice(this, id);
    }

    /** The low-level interface. */
    public CL getCL() {
        return getPlatform().getCLBinding();
    }

    /** For FerroCL's own subclasses: the object behind this one. */
    protected final Context coreContext() {
        return core;
    }

    /** The types as a {@code cl_device_type}. */
    protected static long toDeviceBitmap(CLDevice.Type[] deviceTypes) {
        long bits = 0;
        for (int i = 0; deviceTypes != null && i < deviceTypes.length; i++) {
            if (deviceTypes[i] == null) {
                throw new IllegalArgumentException("Device type at index " + i + " was null.");
            }
            bits |= deviceTypes[i].TYPE;
        }
        return bits;
    }

    @Override
    public String toString() {
        return getClass().getSimpleName() + " [id: " + ID + ", platform: " + platform.getName() + ", profile: "
                + platform.getProfile() + ", devices: " + getDevices().length + "]";
    }

    static <T> Set<T> newListing() {
        return Collections.synchronizedSet(new LinkedHashSet<T>());
    }

    static <T> List<T> snapshot(Set<T> listing) {
        return Collections.unmodifiableList(new ArrayList<>(listing));
    }

    protected static ErrorDispatcher createErrorHandler() {
        return new ErrorDispatcher();
    }

    /** Passes a context's errors to each of its handlers, in the order in which they were added. */
    protected static class ErrorDispatcher implements CLErrorHandler {
        private final List<CLErrorHandler> handlers = new CopyOnWriteArrayList<>();

        protected ErrorDispatcher() {}

        @Override
        public void onError(String errinfo, ByteBuffer privateInfo, long size) {
            for (CLErrorHandler handler : handlers) {
                ByteBuffer view =
                        privateInfo == null ? null : privateInfo.duplicate().order(ByteOrder.nativeOrder());
                Uncaught.run(() -> handler.onError(errinfo, view, size));
            }
        }
    }
}
