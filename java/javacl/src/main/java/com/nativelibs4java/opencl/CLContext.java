package com.nativelibs4java.opencl;

import com.nativelibs4java.util.EnumValues;
import com.nativelibs4java.util.Pair;
import com.nativelibs4java.util.ValuedEnum;
import java.awt.Image;
import java.io.IOException;
import java.io.InputStream;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import org.bridj.Pointer;
import org.bridj.PointerIO;
import org.bridj.SizeT;
import org.ferrocl.Allocator;
import org.ferrocl.Context;
import org.ferrocl.Event;
import org.ferrocl.Host;
import org.ferrocl.LiveObjects;
import org.ferrocl.Memory;
import org.ferrocl.Sampler;

/**
 * Devices that share memory objects and programs, and the factory of those.
 *
 * <p>A buffer is created from all of a {@code Pointer} or NIO buffer, whatever its position. With {@code copy}, which is
 * the default, it gets a copy; without, it uses that very memory, unless that is on the Java heap. Typed memory must be in
 * the {@linkplain #getByteOrder context's byte order}.
 */
public class CLContext extends CLAbstractEntity {
    private static final int CL_CONTEXT_PROPERTIES = 0x1082;
    private static final int CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR = 0x2006;
    private static final int GL_TEXTURE_3D = 0x806F;

    protected Pointer<SizeT> deviceIds;

    private final CLPlatform platform;
    private final Context context;
    private final CLDevice[] devices;
    private final ByteOrder byteOrder;
    private final long maxMemAllocSize;
    private final Map<Object, Object> clientProperties = new ConcurrentHashMap<>();
    private volatile boolean cacheBinaries = Settings.CACHE_BINARIES;

    CLContext(CLPlatform platform, Context context, CLDevice[] given) {
        super(context.id());
        this.platform = platform;
        this.context = context;
        // Not the driver's list, in which PoCL puts the whole device for a part of it.
        devices = given.clone();
        long[] ids = new long[devices.length];
        long limit = Long.MAX_VALUE;
        for (int i = 0; i < ids.length; i++) {

            ids[i] = devices[i].getEntity();
            limit = Math.min(limit, devices[i].getMaxMemAllocSize());
        }
        deviceIds = Pointer.pointerToSizeTs(ids);
        maxMemAllocSize = limit;
        byteOrder = devices[0].getByteOrder();
    }

    @Override
    Context resource() {
        return context;
    }

    public CLPlatform getPlatform() {
        return platform;
    }

    public CLDevice[] getDevices() {
        return devices.clone();
    }

    public int getDeviceCount() {
        return devices.length;
    }

    /** The size of the largest buffer that every device takes. */
    public long getMaxMemAllocSize() {
        return maxMemAllocSize;
    }

    /** The first device's byte order, which typed host memory must have. */
    public ByteOrder getByteOrder() {
        return byteOrder;
    }

    public ByteOrder getKernelsDefaultByteOrder() {
        return byteOrder;
    }

    /** The bits of a kernel's {@code size_t}. */
    public int getAddressBits() {
        return devices[0].getAddressBits();
    }

    /** Whether every device has doubles. */
    public boolean isDoubleSupported() {
        return Arrays.stream(devices).allMatch(CLDevice::isDoubleSupported);
    }

    /** Whether every device has halves. */
    public boolean isHalfSupported() {
        return Arrays.stream(devices).allMatch(CLDevice::isHalfSupported);
    }

    public boolean isByteAddressableStoreSupported() {
        return Arrays.stream(devices).allMatch(CLDevice::isByteAddressableStoreSupported);
    }

    public Object getClientProperty(Object key) {
        return clientProperties.get(key);
    }

    /** Keeps a value of the program's with the context, and returns the one that it replaces. */
    public Object putClientProperty(Object key, Object value) {
        return clientProperties.put(key, value);
    }

    /** Has no effect on builds: drivers keep a cache of their own. */
    public void setCacheBinaries(boolean cacheBinaries) {
        this.cacheBinaries = cacheBinaries;
    }

    public boolean getCacheBinaries() {
        return cacheBinaries;
    }

    /** FerroCL's addition: what is live in this context now. */
    public LiveObjects liveObjects() {
        return context.liveObjects();
    }

    /** Creates a queue on the first device. */
    public CLQueue createDefaultQueue(CLDevice.QueueProperties... properties) {
        return devices[0].createQueue(this, properties);
    }

    /** A queue on the first device whose commands are ordered only by the events that they wait for. */
    public CLQueue createDefaultOutOfOrderQueue() {
        return devices[0].createOutOfOrderQueue(this);
    }

    /** An out-of-order queue if the first device has those, or else an ordinary one. */
    public CLQueue createDefaultOutOfOrderQueueIfPossible() {
        return devices[0].hasOutOfOrderQueueSupport() ? createDefaultOutOfOrderQueue() : createDefaultQueue();
    }

    /** A queue on the first device whose events tell their times. */
    public CLQueue createDefaultProfilingQueue() {
        return devices[0].createProfilingQueue(this);
    }

    /** An event that holds commands back until the program ends it. */
    public CLUserEvent createUserEvent() {
        platform.require("1.1", "A user event");
        return new CLUserEvent(Event.createUser(context));
    }

    public CLSampler createSampler(
            boolean normalizedCoords, CLSampler.AddressingMode addressingMode, CLSampler.FilterMode filterMode) {
        return new CLSampler(
                Sampler.create(context, normalizedCoords, (int) addressingMode.value(), (int) filterMode.value()));
    }

    /** The sources are joined with nothing between them. */
    public CLProgram createProgram(String... sources) {
        return createProgram(null, sources);
    }

    /** A program for some of the devices; null or none means all. */
    public CLProgram createProgram(CLDevice[] devices, String... sources) {
        CLProgram program = new CLProgram(this, devices == null || devices.length == 0 ? this.devices : devices);
        for (String source : sources) {
            program.addSource(source);
        }
        return program;
    }

    /** A program from binaries. {@code source}, which may be null, is built if there is none. */
    public CLProgram createProgram(Map<CLDevice, byte[]> binaries, String source) {
        CLProgram program = createProgram(binaries.keySet().toArray(new CLDevice[0]));
        if (source != null) {
            program.addSource(source);
        }
        if (!binaries.isEmpty()) {
            program.setBinaries(binaries);
        }
        return program;
    }

    /** FerroCL's addition: links programs into a new one, first compiling those that are not. Needs OpenCL 1.2. */
    public CLProgram linkProgram(String options, CLProgram... parts) throws CLBuildException {
        return CLProgram.link(this, options, parts);
    }

    /** Reads what {@link CLProgram#store} wrote. If no binary suits these devices, the stored source is built. */
    public CLProgram loadProgram(InputStream in) throws IOException {
        Pair<Map<CLDevice, byte[]>, String> stored = StoredProgram.read(Arrays.asList(devices), null, in);
        if (stored.getFirst().isEmpty() && stored.getSecond() == null) {
            throw new IOException("The stored program has no source, and no binary for " + Arrays.toString(devices));
        }
        return createProgram(stored.getFirst(), stored.getSecond());
    }

    /** A buffer of {@code count} elements with undefined contents, of a boxed primitive type or a struct. */
    public <T> CLBuffer<T> createBuffer(CLMem.Usage usage, Class<T> elementClass, long count) {
        return createBuffer(usage, CLBuffer.io(elementClass), count);
    }

    /** A buffer of {@code count} elements with undefined contents. */
    public <T> CLBuffer<T> createBuffer(CLMem.Usage usage, PointerIO<T> io, long count) {
        return allocate(usage, io, CLBuffer.bytes(count, io.getTargetSize()), null, false);
    }

    /** A buffer with a copy of the data. */
    public <T> CLBuffer<T> createBuffer(CLMem.Usage usage, Pointer<T> data) {
        return createBuffer(usage, data, true);
    }

    /** Without {@code copy}, the buffer lies in the pointer's memory, and keeps that from the collector. */
    public <T> CLBuffer<T> createBuffer(CLMem.Usage usage, Pointer<T> data, boolean copy) {
        PointerIO<T> io = data.getIO();
        if (io == null || data.getValidBytes() < 0) {
            throw new IllegalArgumentException(
                    "A buffer needs a pointer of known type and size: see Pointer.as and validElements");
        }
        Host host = HostMemory.initial(data, copy, io.getTargetSize(), byteOrder);
        return allocate(usage, io, host.length(), host, copy);
    }

    private <T> CLBuffer<T> createBuffer(CLMem.Usage usage, Class<T> elementClass, Buffer data, boolean copy) {
        PointerIO<T> io = CLBuffer.io(elementClass);
        Host host = HostMemory.initial(data, copy, io.getTargetSize(), byteOrder);
        return allocate(usage, io, host.length(), host, copy || !data.isDirect());
    }

    private <T> CLBuffer<T> allocate(CLMem.Usage usage, PointerIO<T> io, long bytes, Host host, boolean copy) {
        if (bytes <= 0) {
            throw new IllegalArgumentException("A buffer needs a size above 0, not " + bytes + " bytes");
        }
        if (bytes > maxMemAllocSize) {
            throw new OutOfMemoryError("A buffer of " + bytes + " bytes is above the limit of " + maxMemAllocSize
                    + " for one object in " + this + ", where " + liveObjects().bytes() + " bytes are live");
        }
        return new CLBuffer<>(this, Allocator.buffer(context, flags(usage, host, copy), bytes, host, 0), io);
    }

    private static long flags(CLMem.Usage usage, Host host, boolean copy) {
        CLMem.Flags source = copy ? CLMem.Flags.CopyHostPtr : CLMem.Flags.UseHostPtr;
        return usage.getIntFlags() | (host == null ? 0 : source.value());
    }

    public CLBuffer<Byte> createByteBuffer(CLMem.Usage usage, long count) {
        return createBuffer(usage, Byte.class, count);
    }

    public CLBuffer<Byte> createByteBuffer(CLMem.Usage usage, Pointer<Byte> data) {
        return createBuffer(usage, data);
    }

    public CLBuffer<Byte> createByteBuffer(CLMem.Usage usage, Pointer<Byte> data, boolean copy) {
        return createBuffer(usage, data, copy);
    }

    public CLBuffer<Byte> createByteBuffer(CLMem.Usage usage, Buffer data, boolean copy) {
        return createBuffer(usage, Byte.class, data, copy);
    }

    public CLBuffer<Short> createShortBuffer(CLMem.Usage usage, long count) {
        return createBuffer(usage, Short.class, count);
    }

    public CLBuffer<Short> createShortBuffer(CLMem.Usage usage, Pointer<Short> data) {
        return createBuffer(usage, data);
    }

    public CLBuffer<Short> createShortBuffer(CLMem.Usage usage, Pointer<Short> data, boolean copy) {
        return createBuffer(usage, data, copy);
    }

    public CLBuffer<Short> createShortBuffer(CLMem.Usage usage, ShortBuffer data, boolean copy) {
        return createBuffer(usage, Short.class, data, copy);
    }

    public CLBuffer<Character> createCharBuffer(CLMem.Usage usage, long count) {
        return createBuffer(usage, Character.class, count);
    }

    public CLBuffer<Character> createCharBuffer(CLMem.Usage usage, Pointer<Character> data) {
        return createBuffer(usage, data);
    }

    public CLBuffer<Character> createCharBuffer(CLMem.Usage usage, Pointer<Character> data, boolean copy) {
        return createBuffer(usage, data, copy);
    }

    public CLBuffer<Character> createCharBuffer(CLMem.Usage usage, CharBuffer data, boolean copy) {
        return createBuffer(usage, Character.class, data, copy);
    }

    public CLBuffer<Integer> createIntBuffer(CLMem.Usage usage, long count) {
        return createBuffer(usage, Integer.class, count);
    }

    public CLBuffer<Integer> createIntBuffer(CLMem.Usage usage, Pointer<Integer> data) {
        return createBuffer(usage, data);
    }

    public CLBuffer<Integer> createIntBuffer(CLMem.Usage usage, Pointer<Integer> data, boolean copy) {
        return createBuffer(usage, data, copy);
    }

    public CLBuffer<Integer> createIntBuffer(CLMem.Usage usage, IntBuffer data, boolean copy) {
        return createBuffer(usage, Integer.class, data, copy);
    }

    public CLBuffer<Long> createLongBuffer(CLMem.Usage usage, long count) {
        return createBuffer(usage, Long.class, count);
    }

    public CLBuffer<Long> createLongBuffer(CLMem.Usage usage, Pointer<Long> data) {
        return createBuffer(usage, data);
    }

    public CLBuffer<Long> createLongBuffer(CLMem.Usage usage, Pointer<Long> data, boolean copy) {
        return createBuffer(usage, data, copy);
    }

    public CLBuffer<Long> createLongBuffer(CLMem.Usage usage, LongBuffer data, boolean copy) {
        return createBuffer(usage, Long.class, data, copy);
    }

    public CLBuffer<Float> createFloatBuffer(CLMem.Usage usage, long count) {
        return createBuffer(usage, Float.class, count);
    }

    public CLBuffer<Float> createFloatBuffer(CLMem.Usage usage, Pointer<Float> data) {
        return createBuffer(usage, data);
    }

    public CLBuffer<Float> createFloatBuffer(CLMem.Usage usage, Pointer<Float> data, boolean copy) {
        return createBuffer(usage, data, copy);
    }

    public CLBuffer<Float> createFloatBuffer(CLMem.Usage usage, FloatBuffer data, boolean copy) {
        return createBuffer(usage, Float.class, data, copy);
    }

    public CLBuffer<Double> createDoubleBuffer(CLMem.Usage usage, long count) {
        return createBuffer(usage, Double.class, count);
    }

    public CLBuffer<Double> createDoubleBuffer(CLMem.Usage usage, Pointer<Double> data) {
        return createBuffer(usage, data);
    }

    public CLBuffer<Double> createDoubleBuffer(CLMem.Usage usage, Pointer<Double> data, boolean copy) {
        return createBuffer(usage, data, copy);
    }

    public CLBuffer<Double> createDoubleBuffer(CLMem.Usage usage, DoubleBuffer data, boolean copy) {
        return createBuffer(usage, Double.class, data, copy);
    }

    /** The driver's list, less the formats that {@link CLImageFormat} has no constants for. */
    public CLImageFormat[] getSupportedImageFormats(CLMem.Flags flags, CLMem.ObjectType imageType) {
        int[] pairs = context.imageFormats(flags.value(), (int) imageType.value());
        List<CLImageFormat> formats = new ArrayList<>();
        for (int i = 0; i < pairs.length; i += 2) {
            CLImageFormat format = new CLImageFormat(pairs[i], pairs[i + 1]);
            if (format.getChannelOrder() != null && format.getChannelDataType() != null) {
                formats.add(format);
            }
        }
        return formats.toArray(new CLImageFormat[0]);
    }

    /** Copies an AWT image: a gray one to the format {@code LUMINANCE}, any other to {@code BGRA} bytes. */
    public CLImage2D createImage2D(CLMem.Usage usage, Image image, boolean allowDeoptimizingDirectRead) {
        CLImageFormat format = PixelLayout.formatFor(image);
        int width = image.getWidth(null);
        int height = image.getHeight(null);
        return createImage2D(
                usage, format, width, height, 0, PixelLayout.of(format).toPixels(image, width, height), true);
    }

    public CLImage2D createImage2D(CLMem.Usage usage, CLImageFormat format, long width, long height) {
        return createImage2D(usage, format, width, height, 0);
    }

    public CLImage2D createImage2D(CLMem.Usage usage, CLImageFormat format, long width, long height, long rowPitch) {
        return createImage2D(usage, format, width, height, rowPitch, null, false);
    }

    /** {@code rowPitch} is in bytes, or 0 for packed rows; {@code data} may be null. */
    public CLImage2D createImage2D(
            CLMem.Usage usage,
            CLImageFormat format,
            long width,
            long height,
            long rowPitch,
            Buffer data,
            boolean copy) {
        return new CLImage2D(this, image(usage, format, width, height, 0, rowPitch, 0, data, copy));
    }

    public CLImage3D createImage3D(CLMem.Usage usage, CLImageFormat format, long width, long height, long depth) {
        return createImage3D(usage, format, width, height, depth, 0, 0);
    }

    public CLImage3D createImage3D(
            CLMem.Usage usage,
            CLImageFormat format,
            long width,
            long height,
            long depth,
            long rowPitch,
            long slicePitch) {
        return createImage3D(usage, format, width, height, depth, rowPitch, slicePitch, null, false);
    }

    /** The pitches are in bytes, or 0 for packed rows and slices; {@code data} may be null. */
    public CLImage3D createImage3D(
            CLMem.Usage usage,
            CLImageFormat format,
            long width,
            long height,
            long depth,
            long rowPitch,
            long slicePitch,
            Buffer data,
            boolean copy) {
        if (depth == 0) {
            throw new IllegalArgumentException("A 3D image needs a depth above 0");
        }
        return new CLImage3D(this, image(usage, format, width, height, depth, rowPitch, slicePitch, data, copy));
    }

    private Memory image(
            CLMem.Usage usage,
            CLImageFormat format,
            long width,
            long height,
            long depth,
            long rowPitch,
            long slicePitch,
            Buffer data,
            boolean copy) {
        Host host = data == null ? null : HostMemory.initial(data, copy, format.valueSize(), byteOrder);
        long flags = flags(usage, host, copy || (data != null && !data.isDirect()));
        int order = (int) format.getChannelOrder().value();
        int type = (int) format.getChannelDataType().value();
        return Allocator.image(context, flags, order, type, width, height, depth, rowPitch, slicePitch, host, 0);
    }

    /** The device that drives the OpenGL context which this one shares with. */
    public CLDevice guessCurrentGLDevice() {
        long[] properties = infos.getLongs(this, CL_CONTEXT_PROPERTIES);
        long[] pairs = Arrays.copyOf(properties, properties.length & ~1);
        byte[] id = platform.resource().glContextInfo(pairs, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR);
        if (id.length == 0) {
            throw CLException.of(
                    CLPlatform.CL_DEVICE_NOT_FOUND,
                    "No device of " + platform.getName() + " drives the OpenGL context");
        }
        return CLDevice.among(
                devices, ByteBuffer.wrap(id).order(ByteOrder.nativeOrder()).getLong());
    }

    /** Shares an OpenGL buffer, given its name. Commands use it only after {@link CLMem#acquireGLObject}. */
    public CLBuffer<Byte> createBufferFromGLBuffer(CLMem.Usage usage, int buffer) {
        return new CLBuffer<>(
                this, Allocator.fromGlBuffer(context, usage.getIntFlags(), buffer), CLBuffer.io(Byte.class));
    }

    /** Shares an OpenGL renderbuffer, given its name. */
    public CLImage2D createImage2DFromGLRenderBuffer(CLMem.Usage usage, int renderBuffer) {
        return new CLImage2D(this, Allocator.fromGlRenderbuffer(context, usage.getIntFlags(), renderBuffer));
    }

    /** Shares one level of an OpenGL texture, or of a cube map's face. */
    public CLImage2D createImage2DFromGLTexture2D(
            CLMem.Usage usage, GLTextureTarget target, int texture, int mipLevel) {
        return new CLImage2D(
                this,
                Allocator.fromGlTexture(context, usage.getIntFlags(), false, (int) target.value(), mipLevel, texture));
    }

    /** Shares one level of a three-dimensional OpenGL texture. */
    public CLImage3D createImage3DFromGLTexture3D(CLMem.Usage usage, int texture, int mipLevel) {
        return new CLImage3D(
                this, Allocator.fromGlTexture(context, usage.getIntFlags(), true, GL_TEXTURE_3D, mipLevel, texture));
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "CLContext(platform = " + platform.getName() + "; devices = ", ")");
        for (CLDevice device : devices) {
            text.add(device.getName());
        }
        return text.toString();
    }

    /** The two-dimensional targets of OpenGL's textures. */
    public enum GLTextureTarget implements ValuedEnum {
        Texture2D(0x0DE1),
        CubeMapPositiveX(0x8515),
        CubeMapNegativeX(0x8516),
        CubeMapPositiveY(0x8517),
        CubeMapNegativeY(0x8518),
        CubeMapPositiveZ(0x8519),
        CubeMapNegativeZ(0x851A),
        Rectangle(0x84F5);

        private final long value;

        GLTextureTarget(long value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        public static GLTextureTarget getEnum(int value) {
            return EnumValues.getEnum(value, GLTextureTarget.class);
        }
    }
}
