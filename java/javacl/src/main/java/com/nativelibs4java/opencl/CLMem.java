package com.nativelibs4java.opencl;

import com.nativelibs4java.util.EnumValues;
import com.nativelibs4java.util.ValuedEnum;
import java.lang.ref.WeakReference;
import java.util.EnumSet;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.ferrocl.Host;
import org.ferrocl.HostSource;
import org.ferrocl.Memory;
import org.ferrocl.Transfers;

/** A buffer or an image. */
public abstract class CLMem extends CLAbstractEntity {
    private static final int CL_INVALID_MEM_OBJECT = -38;

    protected final CLContext context;
    protected long byteCount;

    /** The unreleased wrappers of the memory object: {@link CLBuffer#as} makes more. */
    private final AtomicInteger wrappers;
    /** Null once this wrapper is released, so that the others alone keep the object from the collector. */
    private Memory memory;

    // Programs repeat transfers, which then allocate nothing. Weak, so that the host memory can go when it is dropped.
    private WeakReference<HostMemory> lastRead;
    private WeakReference<HostMemory> lastWritten;

    CLMem(CLContext context, Memory memory) {
        super(memory.id());
        this.context = context;
        this.memory = memory;
        byteCount = memory.size();
        wrappers = new AtomicInteger(1);
    }

    /** Another wrapper of the same object, or if not {@code live}, only a stand-in that holds nothing. */
    CLMem(CLMem twin, boolean live) {
        super(twin.getEntity());
        context = twin.context;
        memory = live ? twin.resource() : null;
        byteCount = twin.byteCount;
        wrappers = twin.wrappers;
        wrappers.addAndGet(live ? 1 : 0);
    }

    /** A wrapper like this one that is already released. */
    abstract CLMem standIn();

    @Override
    final Memory resource() {
        Memory held = memory;
        if (held == null) {
            throw CLException.of(
                    CL_INVALID_MEM_OBJECT,
                    "this " + getClass().getSimpleName() + " of " + byteCount + " bytes is used after it was released");
        }
        return held;
    }

    /** A pointer or an NIO buffer for a read or a write of values that take {@code valueSize} bytes each. */
    final Host host(boolean read, Object pointerOrBuffer, int valueSize) {
        if (pointerOrBuffer instanceof HostSource) {
            return HostMemory.of(pointerOrBuffer, read, valueSize, context.getByteOrder());
        }
        WeakReference<HostMemory> last = read ? lastRead : lastWritten;
        HostMemory host = last == null ? null : last.get();
        if (host == null || host.source != pointerOrBuffer) {
            host = new HostMemory(pointerOrBuffer);
            if (read) {
                lastRead = new WeakReference<>(host);
            } else {
                lastWritten = new WeakReference<>(host);
            }
        }
        return host.holding(valueSize, context.getByteOrder());
    }

    static Memory[] resources(CLMem[] objects) {
        Memory[] resources = new Memory[objects.length];
        for (int i = 0; i < objects.length; i++) {
            resources[i] = objects[i] == null ? null : objects[i].resource();
        }
        return resources;
    }

    @Override
    protected void clear() {
        Memory held = resource();
        memory = null;
        if (wrappers.decrementAndGet() == 0) {
            held.release();
        }
    }

    public CLContext getContext() {
        return context;
    }

    public long getByteCount() {
        return byteCount;
    }

    /**
     * Calls back once the driver has destroyed the object. If the collector released it, the callback gets a stand-in
     * with the same size and hash code.
     */
    public void setDestructorCallback(DestructorCallback callback) {
        context.getPlatform().require("1.1", "A destructor callback");
        Objects.requireNonNull(callback, "callback");
        WeakReference<CLMem> self = new WeakReference<>(this);
        CLMem standIn = standIn();
        resource().onDestruction(() -> {
            CLMem mem = self.get();
            callback.callback(mem != null ? mem : standIn);
        });
    }

    /** Takes the object from OpenGL, which must have finished with it. */
    public CLEvent acquireGLObject(CLQueue queue, CLEvent... eventsToWaitFor) {
        return queue.enqueueAcquireGLObjects(new CLMem[] {this}, eventsToWaitFor);
    }

    /** Gives the object back to OpenGL. */
    public CLEvent releaseGLObject(CLQueue queue, CLEvent... eventsToWaitFor) {
        return queue.enqueueReleaseGLObjects(new CLMem[] {this}, eventsToWaitFor);
    }

    public GLObjectInfo getGLObjectInfo() {
        int[] object = resource().glObject();
        return new GLObjectInfo(GLObjectType.getEnum(object[0]), object[1]);
    }

    final CLEvent unmap(CLQueue queue, long address, CLEvent[] events) {
        return CLEvent.of(
                queue,
                Transfers.unmap(queue.resource(), resource(), address, CLEvent.waits(events), CLEvent.wanted(events)));
    }

    /** Hears that a memory object is gone, and with it the driver's use of its host memory. */
    public interface DestructorCallback {
        void callback(CLMem mem);
    }

    /** The OpenGL object behind a shared memory object. */
    public static class GLObjectInfo {
        private final GLObjectType type;
        private final int name;

        public GLObjectInfo(GLObjectType type, int name) {
            this.type = type;
            this.name = name;
        }

        public GLObjectType getType() {
            return type;
        }

        public int getName() {
            return name;
        }
    }

    /** What kernels do with a memory object. The host may always read and write it. */
    public enum Usage {
        Input(Flags.ReadOnly),
        Output(Flags.WriteOnly),
        InputOutput(Flags.ReadWrite);

        private final Flags flags;

        Usage(Flags flags) {
            this.flags = flags;
        }

        public Flags getFlags() {
            return flags;
        }

        public int getIntFlags() {
            return (int) flags.value();
        }
    }

    /** OpenCL's flags of a memory object. */
    public enum Flags implements ValuedEnum {
        ReadWrite(1),
        WriteOnly(1 << 1),
        ReadOnly(1 << 2),
        UseHostPtr(1 << 3),
        AllocHostPtr(1 << 4),
        CopyHostPtr(1 << 5);

        private final long value;

        Flags(long value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        public static long getValue(EnumSet<Flags> set) {
            return EnumValues.getValue(set);
        }

        public static EnumSet<Flags> getEnumSet(long bits) {
            return EnumValues.getEnumSet(bits, Flags.class);
        }
    }

    /** What the host does with a mapping. */
    public enum MapFlags implements ValuedEnum {
        Read(1),
        Write(1 << 1),
        ReadWrite(Read.value | Write.value),
        WriteInvalidateRegion(1 << 2);

        private final long value;

        MapFlags(long value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        public static MapFlags getEnum(long value) {
            return EnumValues.getEnum(value, MapFlags.class);
        }
    }

    /** The options of a migration. */
    public enum Migration implements ValuedEnum {
        Host(1),
        ContentUndefined(1 << 1);

        private final long value;

        Migration(long value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        public static long getValue(EnumSet<Migration> set) {
            return EnumValues.getValue(set);
        }

        public static EnumSet<Migration> getEnumSet(long bits) {
            return EnumValues.getEnumSet(bits, Migration.class);
        }
    }

    /** The kinds of memory object. */
    public enum ObjectType implements ValuedEnum {
        Buffer(0x10F0),
        Image2D(0x10F1),
        Image3D(0x10F2);

        private final long value;

        ObjectType(long value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        public static ObjectType getEnum(long value) {
            return EnumValues.getEnum(value, ObjectType.class);
        }
    }

    /** The kinds of OpenGL object that can be shared. */
    public enum GLObjectType implements ValuedEnum {
        Buffer(0x2000),
        RenderBuffer(0x2003),
        Texture2D(0x2001),
        Texture3D(0x2002);

        private final long value;

        GLObjectType(long value) {
            this.value = value;
        }

        @Override
        public long value() {
            return value;
        }

        public static GLObjectType getEnum(long value) {
            return EnumValues.getEnum(value, GLObjectType.class);
        }
    }
}
