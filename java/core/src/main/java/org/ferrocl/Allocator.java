package org.ferrocl;

/**
 * Creates memory objects. A {@code host} may be null; it goes with {@code CL_MEM_USE_HOST_PTR}, which holds it until the
 * driver destroys the object, or {@code CL_MEM_COPY_HOST_PTR}. If the dialect collects, a failed allocation is tried
 * again after a collection.
 */
public final class Allocator {
    private static final long CL_MEM_USE_HOST_PTR = 1 << 3;
    private static final Host NONE = Host.at(null, 0, 0);

    private Allocator() {}

    public static Memory buffer(Context context, long flags, long size, Host host, long hostOffset) {
        return new Request(context, Kind.BUFFER, "clCreateBuffer", flags, host, hostOffset, size) {
            @Override
            long create() throws DriverException {
                return Cl.clCreateBuffer(context.id, flags, size, source.owner, source.identity, address, length);
            }

            @Override
            String describe() {
                return "a buffer of " + size + " bytes";
            }
        }.run(size);
    }

    /** A 2D image if {@code depth} is 0, else a 3D one. */
    public static Memory image(
            Context context,
            long flags,
            int channelOrder,
            int channelType,
            long width,
            long height,
            long depth,
            long rowPitch,
            long slicePitch,
            Host host,
            long hostOffset) {
        int[] format = {channelOrder, channelType};
        String function = depth == 0 ? "clCreateImage2D" : "clCreateImage3D";
        return new Request(context, Kind.IMAGE, function, flags, host, hostOffset, Host.REST) {
            @Override
            long create() throws DriverException {
                // PoCL divides by the width before it checks it.
                if (width < 1 || height < 1 || (depth | rowPitch | slicePitch) < 0) {
                    throw new DriverException(
                            Status.INVALID_IMAGE_SIZE, function, "each size must be positive, and no pitch negative");
                }
                return depth == 0
                        ? Cl.clCreateImage2D(
                                context.id,
                                flags,
                                format,
                                width,
                                height,
                                rowPitch,
                                source.owner,
                                source.identity,
                                address,
                                length)
                        : Cl.clCreateImage3D(
                                context.id,
                                flags,
                                format,
                                width,
                                height,
                                depth,
                                rowPitch,
                                slicePitch,
                                source.owner,
                                source.identity,
                                address,
                                length);
            }

            @Override
            String describe() {
                return String.format(
                        "an image of %d x %d%s, channel order 0x%x, channel type 0x%x, pitches %d and %d",
                        width,
                        height,
                        depth == 0 ? "" : " x " + depth,
                        channelOrder,
                        channelType,
                        rowPitch,
                        slicePitch);
            }

            /** PoCL sizes an image by its pitches, however short they are, and then overruns it. */
            @Override
            void check(long image) throws DriverException {
                if ((rowPitch | slicePitch) == 0) {
                    return;
                }
                long row = width * Cl.clGetImageInfoNumber(image, Query.IMAGE_ELEMENT_SIZE);
                long slice = Math.max(row, rowPitch) * height;
                if ((rowPitch != 0 && rowPitch < row) || (depth > 1 && slicePitch != 0 && slicePitch < slice)) {
                    String rule = "a row takes " + row + " bytes and a slice " + slice + ", and no pitch may be less";
                    throw new DriverException(Status.INVALID_IMAGE_SIZE, function, rule);
                }
            }
        }.run(0);
    }

    public static Memory fromGlBuffer(Context context, long flags, int buffer) {
        return shared(
                context, Kind.BUFFER, "buffer " + buffer, () -> Cl.clCreateFromGLBuffer(context.id, flags, buffer));
    }

    public static Memory fromGlRenderbuffer(Context context, long flags, int renderbuffer) {
        return shared(
                context,
                Kind.IMAGE,
                "renderbuffer " + renderbuffer,
                () -> Cl.clCreateFromGLRenderbuffer(context.id, flags, renderbuffer));
    }

    public static Memory fromGlTexture(Context context, long flags, boolean is3d, int target, int level, int texture) {
        return shared(
                context,
                Kind.IMAGE,
                "texture " + texture + ", level " + level,
                () -> is3d
                        ? Cl.clCreateFromGLTexture3D(context.id, flags, target, level, texture)
                        : Cl.clCreateFromGLTexture2D(context.id, flags, target, level, texture));
    }

    /** Takes over one reference to a memory object that was created elsewhere. */
    public static Memory adopt(Context context, long id, boolean isImage) {
        return shared(context, isImage ? Kind.IMAGE : Kind.BUFFER, "object", () -> id);
    }

    private interface Creation {
        long create() throws DriverException;
    }

    private static Memory shared(Context context, Kind kind, String what, Creation creation) {
        context.enter();
        try {
            long id = creation.create();
            try {
                Memory memory = new Memory(context, null, 0, kind, id, sizeOf(id), null);
                ((MemoryHandle) memory.handle).isShared = true;
                return memory;
            } catch (DriverException e) {
                throw discard(id, e);
            }
        } catch (DriverException e) {
            throw e.in(context.dialect, "the shared " + what);
        } finally {
            context.leave();
        }
    }

    private static long sizeOf(long id) throws DriverException {
        return Cl.clGetMemObjectInfoNumber(id, Query.MEM_SIZE);
    }

    private static DriverException discard(long id, DriverException reason) {
        Handle.discard(Kind.BUFFER, id);
        return reason;
    }

    private abstract static class Request {
        final Host source;
        final long address;
        final long length;
        private final Context owner;
        private final Kind kind;
        private final long memoryFlags;

        Request(Context context, Kind kind, String function, long flags, Host host, long hostOffset, long hostBytes) {
            this.owner = context;
            this.kind = kind;
            this.memoryFlags = flags;
            this.source = host == null ? NONE : host.usable(hostOffset, hostBytes, false, context, function);
            this.address = host == null ? 0 : source.address + hostOffset;
            this.length = host == null ? 0 : source.length() - hostOffset;
        }

        abstract long create() throws DriverException;

        abstract String describe();

        /** Throws if the driver should have refused the object. */
        @SuppressWarnings("UnusedVariable") // An override reads it.
        void check(long id) throws DriverException {}

        /** {@code size} is 0 where only the driver knows it. */
        final Memory run(long size) {
            owner.enter();
            try {
                long id = owner.dialect.collects() ? createCollecting(size) : create();
                try {
                    check(id);
                    Backing backing = (memoryFlags & CL_MEM_USE_HOST_PTR) == 0 ? null : Backing.of(source, address);
                    return new Memory(owner, null, 0, kind, id, size == 0 ? sizeOf(id) : size, backing);
                } catch (DriverException e) {
                    throw discard(id, e);
                }
            } catch (DriverException e) {
                throw e.in(
                        owner.dialect,
                        describe() + " with flags 0x" + Long.toHexString(memoryFlags)
                                + Explain.allocation(owner, kind, e.status));
            } finally {
                owner.leave();
            }
        }

        private long createCollecting(long size) throws DriverException {
            owner.budget.beforeAllocating(owner, size);
            try {
                return create();
            } catch (DriverException e) {
                if (!Status.isOutOfMemory(e.status)) {
                    throw e;
                }
                Reaper.collect();
                return create();
            }
        }
    }
}
