package org.ferrocl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A buffer, a sub-buffer or an image. {@link Allocator} creates them. */
public final class Memory extends Resource {
    private static final int CL_BUFFER_CREATE_TYPE_REGION = 0x1220;
    private static final long CL_MAP_READ = 1;

    final long size;
    private final Context context;

    /** Keeps a sub-buffer's parent from the collector. */
    private final Memory parent;

    /** Where a sub-buffer starts in its parent. */
    private final long origin;

    /** Null unless the object lies in host memory that needs checks. */
    private final Backing backing;

    Memory(Context context, Memory parent, long origin, Kind kind, long id, long size, Backing backing) {
        super(
                context.dialect,
                new MemoryHandle(kind, id, parent == null ? context.handle : parent.handle, context, size));
        this.context = context;
        this.parent = parent;
        this.origin = origin;
        this.size = size;
        this.backing = backing;
    }

    public Context context() {
        return context;
    }

    /** The buffer that this is a part of, or null. */
    public Memory parent() {
        return parent;
    }

    /** The size at creation. */
    public long size() {
        return size;
    }

    public Memory subBuffer(long flags, long offset, long length) {
        byte[] region = ByteBuffer.allocate(2 * Long.BYTES)
                .order(ByteOrder.nativeOrder())
                .putLong(offset)
                .putLong(length)
                .array();
        enter();
        try {
            checkRange("clCreateSubBuffer", offset, length);
            checkBacking();
            long part = Cl.clCreateSubBuffer(id, flags, CL_BUFFER_CREATE_TYPE_REGION, region);
            return new Memory(
                    context, this, offset, Kind.SUB_BUFFER, part, length, backing == null ? null : backing.at(offset));
        } catch (DriverException e) {
            String rule = e.status == Status.MISALIGNED_SUB_BUFFER_OFFSET
                    ? "; the offset must be a multiple of "
                            + context.devices().get(0).number(Query.DEVICE_MEM_BASE_ADDR_ALIGN) / Byte.SIZE + " bytes"
                    : "";
            throw e.in(dialect, range(offset, length) + rule);
        } finally {
            leave();
        }
    }

    /** Drivers add an offset and a size without looking for overflow, so negative ones must not reach them. */
    void checkRange(String function, long offset, long length) {
        if (!contains(offset, length)) {
            throw refusal(Status.INVALID_VALUE, function, range(offset, length) + ": the range must lie inside it");
        }
    }

    /** What to give the commands that PoCL 3.1 cannot run on a sub-buffer, with {@link #standInOffset} added. */
    long standIn() {
        return needsStandIn() ? parent.id : id;
    }

    long standInOffset() {
        return needsStandIn() ? origin : 0;
    }

    private boolean needsStandIn() {
        return parent != null && context.platform().isPoclBefore7();
    }

    boolean contains(long offset, long length) {
        return (offset | length) >= 0 && (length <= size - offset || ((MemoryHandle) handle).isShared);
    }

    boolean hasBacking() {
        return backing != null;
    }

    /** Throws if the host memory under the object is gone. Call between entering it and enqueuing a command. */
    void checkBacking() {
        if (backing != null) {
            backing.checkOpen(this);
        }
    }

    /** The same for those of the objects that are memory. */
    static void checkBacking(Resource[] objects) {
        for (Resource object : objects) {
            if (object instanceof Memory) {
                ((Memory) object).checkBacking();
            }
        }
    }

    void checkWritable(String function) {
        checkWritable(function, 0);
    }

    /** {@code source} is the host address that corresponds to this object's first byte. */
    void checkWritable(String function, long source) {
        if (backing != null) {
            backing.checkWritable(this, function, source);
        }
    }

    void checkMappable(String function, long flags) {
        if (flags != CL_MAP_READ) {
            checkWritable(function);
        }
    }

    String range(long offset, long length) {
        return length + " bytes at offset " + offset + " of " + this;
    }

    /** {@code clGetImageInfo}. */
    public Info imageInfo() {
        return new Info(this, Info.Source.IMAGE, 0);
    }

    /** The type and the name of the OpenGL object that this shares. */
    public int[] glObject() {
        int[] type = new int[1];
        int[] name = new int[1];
        enter();
        try {
            Cl.clGetGLObjectInfo(id, type, name);
            return new int[] {type[0], name[0]};
        } catch (DriverException e) {
            throw failure(e);
        } finally {
            leave();
        }
    }

    /** Runs the listener when the driver has destroyed the object. It is held until then. */
    public void onDestruction(Runnable listener) {
        enter();
        try {
            Native.onDestruction(id, (status, message, data) -> listener.run());
        } catch (DriverException e) {
            throw failure(e);
        } finally {
            leave();
        }
    }

    @Override
    long queryNumber(int name) throws DriverException {
        return Cl.clGetMemObjectInfoNumber(id, name);
    }

    @Override
    byte[] queryBytes(int name) throws DriverException {
        return Cl.clGetMemObjectInfo(id, name);
    }

    @Override
    public String toString() {
        return handle + " (" + size + " bytes)";
    }
}
