package com.jogamp.opencl;

import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.gl.CLGL;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.ferrocl.Allocator;
import org.ferrocl.Memory;

/**
 * A buffer or an image on the device, and the NIO buffer that it is read into and written from.
 *
 * <p>Transfers start at that buffer's position, or at 0 if it has been filled or read to its limit. They change neither.
 *
 * @param <B> the type of the host buffer
 */
public abstract class CLMemory<B extends Buffer> extends CLObjectResource {
    /** The {@code CL_MEM_*} flags. */
    protected final int FLAGS;

    /** The size on the device, in bytes. */
    protected long size;

    /** The bytes in an element of the host buffer, or 1 if there is none. */
    protected int elementSize;

    /** The size on the device, in elements of the host buffer; at most {@code Integer.MAX_VALUE}. */
    protected int clCapacity;

    final Memory core;

    /** The list of the context or the parent in which this object, or its twin, stands. */
    final Set<? extends CLMemory<?>> listing;

    volatile HostBuffer<B> host;

    /** Takes over a memory object that was created elsewhere. */
    @SuppressWarnings({"TypeParameterNaming", "TypeNameShadowing", "UnusedTypeParameter"
    }) // The type parameter is part of JOCL's signature.
    protected <Buffer> CLMemory(CLContext context, long size, long id, int flags) {
        this(context, null, size, id, flags);
    }

    /** Takes over a memory object that was created elsewhere. */
    protected CLMemory(CLContext context, B directBuffer, long size, long id, int flags) {
        this(
                context,
                new HostBuffer<>(directBuffer),
                Allocator.adopt(context.core, id, false),
                flags,
                context.memoryObjects);
        this.size = size;
        initCLCapacity();
    }

    CLMemory(CLContext context, HostBuffer<B> host, Memory core, int flags, Set<? extends CLMemory<?>> listing) {
        super(context, core);
        this.core = core;
        this.host = host;
        this.listing = listing;
        FLAGS = flags;
        size = core.size();
        initCLCapacity();
    }

    /** Brings {@link #elementSize} and {@link #clCapacity} up to date. */
    protected final void initCLCapacity() {
        elementSize = host.elementSize;
        clCapacity = (int) Math.min(size / elementSize, Integer.MAX_VALUE);
    }

    /** Whether an object with these flags is created from host memory. */
    protected static boolean isHostPointerFlag(int flags) {
        return (flags & (CL.CL_MEM_COPY_HOST_PTR | CL.CL_MEM_USE_HOST_PTR)) != 0;
    }

    /** The size in bytes of the memory object with that handle. */
    protected static long getSizeImpl(CLContext context, long id) {
        ByteBuffer bytes = HostBuffer.allocate(1, Long.BYTES);
        int status = context.getCL().clGetMemObjectInfo(id, CL.CL_MEM_SIZE, Long.BYTES, bytes, null);
        CLException.checkForError(status, "Cannot read the size of a memory object");
        return bytes.getLong(0);
    }

    protected static CL getCL(CLContext context) {
        return context.getCL();
    }

    /** Has {@code listener} told when the driver has destroyed this object. */
    public void registerDestructorCallback(CLMemObjectListener listener) {
        Objects.requireNonNull(listener, "the listener is null");
        core.onDestruction(() -> listener.memoryDeallocated(this));
    }

    /** A twin: the same object on the device, with another host buffer. Releasing either releases both. */
    public abstract <T extends Buffer> CLMemory<T> cloneWith(T directBuffer);

    /** Replaces the host buffer with one of the same class, or with null. */
    public CLMemory<B> use(B buffer) {
        B old = host.buffer;
        if (old != null && buffer != null && old.getClass() != buffer.getClass()) {
            throw new IllegalArgumentException(
                    "expected a Buffer of " + old.getClass() + " but got " + buffer.getClass());
        }
        if (old != buffer) {
            host = new HostBuffer<>(buffer);
            initCLCapacity();
        }
        return this;
    }

    /** The host buffer, or null. */
    public B getBuffer() {
        return host.buffer;
    }

    /** The elements that a transfer moves: the host buffer's limit, or its capacity under GlueGen 2.3.2. */
    public int getNIOCapacity() {
        return host.elements();
    }

    /** {@link #getNIOCapacity} times {@link #getElementSize}. */
    public int getNIOSize() {
        return getNIOCapacity() * getElementSize();
    }

    /** The size on the device, in bytes. */
    public long getCLSize() {
        return size;
    }

    /**
     * The size on the device, in elements of the host buffer.
     *
     * @throws ArithmeticException if that exceeds an {@code int}
     */
    public int getCLCapacity() {
        return toInt(size / elementSize, "getCLSize()");
    }

    static int toInt(long value, String alternative) {
        if (value > Integer.MAX_VALUE) {
            throw new ArithmeticException(
                    value + " is above the limit of an int, " + Integer.MAX_VALUE + "; use " + alternative);
        }
        return (int) value;
    }

    /** The bytes in an element of the host buffer, or 1 if there is none. */
    public int getElementSize() {
        return elementSize;
    }

    public EnumSet<Mem> getConfig() {
        return Mem.valuesOf(FLAGS);
    }

    /** How many mappings are open. For debugging: it may be out of date at once. */
    public int getMapCount() {
        return (int) core.number(CL.CL_MEM_MAP_COUNT);
    }

    public boolean isReadOnly() {
        return (FLAGS & CL.CL_MEM_READ_ONLY) != 0;
    }

    public boolean isWriteOnly() {
        return (FLAGS & CL.CL_MEM_WRITE_ONLY) != 0;
    }

    public boolean isReadWrite() {
        return (FLAGS & CL.CL_MEM_READ_WRITE) != 0;
    }

    @Override
    void unlist() {
        listing.remove(this);
    }

    @Override
    public String toString() {
        return getClass().getSimpleName() + " [id: " + ID + " buffer: " + getBuffer() + "]";
    }

    /** How kernels may use a memory object, and where its storage comes from. */
    public enum Mem {
        READ_WRITE(CL.CL_MEM_READ_WRITE),
        WRITE_ONLY(CL.CL_MEM_WRITE_ONLY),
        READ_ONLY(CL.CL_MEM_READ_ONLY),
        /** The host buffer is the storage, and is held for as long as the driver has the object. */
        USE_BUFFER(CL.CL_MEM_USE_HOST_PTR),
        /** The driver allocates storage that the host can reach. */
        ALLOCATE_BUFFER(CL.CL_MEM_ALLOC_HOST_PTR),
        /** The object starts as a copy of the host buffer. */
        COPY_BUFFER(CL.CL_MEM_COPY_HOST_PTR);

        /** The OpenCL value. */
        public final int CONFIG;

        Mem(int value) {
            CONFIG = value;
        }

        /** The constant for an OpenCL value, or null. */
        public static Mem valueOf(int value) {
            return Constants.find(values(), constant -> constant.CONFIG == value);
        }

        /** The constants whose bits are set. */
        public static EnumSet<Mem> valuesOf(int bits) {
            return Constants.all(Mem.class, constant -> (constant.CONFIG & bits) != 0);
        }

        /** The flags as bits, which are those of {@link #READ_WRITE} if there are none. */
        public static int flagsToInt(Mem[] flags) {
            int bits = 0;
            for (int i = 0; flags != null && i < flags.length; i++) {
                bits |= flags[i].CONFIG;
            }
            return bits == 0 ? CL.CL_MEM_READ_WRITE : bits;
        }
    }

    /** What the host does with a mapping. */
    public enum Map {
        READ_WRITE(CL.CL_MAP_READ | CL.CL_MAP_WRITE),
        WRITE(CL.CL_MAP_WRITE),
        READ(CL.CL_MAP_READ);

        /** The OpenCL value. */
        public final int FLAGS;

        Map(int value) {
            FLAGS = value;
        }

        /** The constant for an OpenCL value, or null. */
        public Map valueOf(int value) {
            return Constants.find(values(), constant -> constant.FLAGS == value);
        }
    }

    /** The kinds of OpenGL object that can be shared. */
    public enum GLObjectType {
        GL_OBJECT_BUFFER(CLGL.CL_GL_OBJECT_BUFFER),
        GL_OBJECT_TEXTURE2D(CLGL.CL_GL_OBJECT_TEXTURE2D),
        GL_OBJECT_TEXTURE3D(CLGL.CL_GL_OBJECT_TEXTURE3D),
        GL_OBJECT_RENDERBUFFER(CLGL.CL_GL_OBJECT_RENDERBUFFER);

        /** The OpenCL value. */
        public final int TYPE;

        GLObjectType(int value) {
            TYPE = value;
        }

        /** The constant for an OpenCL value, or null. */
        public static GLObjectType valueOf(int value) {
            return Constants.find(values(), constant -> constant.TYPE == value);
        }
    }
}
