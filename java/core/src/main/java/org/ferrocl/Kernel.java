package org.ferrocl;

import org.ferrocl.Signature.Takes;

/**
 * A kernel. Arguments reach the driver at once.
 *
 * <p>The driver neither guards a kernel's arguments against other threads nor retains the objects among them. So calls
 * take the kernel's lock in place of counting as users, and a launch enters each object that is an argument.
 */
public final class Kernel extends Resource {
    /** No process has an object below this address. */
    private static final long LOWEST_HANDLE = 1 << 16;

    /** No size or count reaches this. */
    private static final long LARGEST_NUMBER = 1L << 40;

    private final Program program;
    private final Signature signature;
    private final Takes[] takes;

    final SeatedLock lock;

    // Guarded by the lock.
    private final LocalMemory localMemory;
    private final boolean[] isSet;
    private final ArgumentObjects objects;
    private int unset;

    Kernel(Program program, long id, Signature signature) {
        super(program.dialect, new KernelHandle(id, program.handle));
        lock = ((KernelHandle) handle).lock;
        this.program = program;
        this.signature = signature;
        takes = signature.takes;
        objects = new ArgumentObjects(this, takes.length);
        localMemory = new LocalMemory(takes.length);
        isSet = new boolean[takes.length];
        unset = takes.length;
    }

    public Program program() {
        return program;
    }

    public String name() {
        return signature.name;
    }

    public int argumentCount() {
        return takes.length;
    }

    /** {@code clGetKernelArgInfo}. */
    public Info argumentInfo(int index) {
        checkIndex(index, "clGetKernelArgInfo");
        return new Info(this, Info.Source.ARGUMENT, index);
    }

    /** {@code clGetKernelWorkGroupInfo}. */
    public Info workGroupInfo(Device device) {
        device.requireLive();
        return new Info(this, Info.Source.WORK_GROUP, device.id);
    }

    /** Sets an {@code int}, unless the parameter is a {@code float} that would read it as a subnormal or a NaN. */
    public void setInt(int index, int value) {
        if (takes(index) == Takes.FLOAT && !isOrdinaryFloat(value)) {
            throw wrongValue(index, "the int " + value + ", whose bits read as " + Float.intBitsToFloat(value));
        }
        set(index, Integer.BYTES, value, null);
    }

    private static boolean isOrdinaryFloat(int bits) {
        float value = Math.abs(Float.intBitsToFloat(bits));
        return value == 0 || value >= Float.MIN_NORMAL;
    }

    /** Sets the low {@code size} bytes of {@code bits}, at most eight. They may be a raw handle. */
    public void setBits(int index, int size, long bits) {
        if (size == Long.BYTES
                && takesObject(index)
                && !mayBeHandle(bits)
                && (bits != 0 || takes[index] != Takes.BUFFER)) {
            throw wrongValue(index, "the number 0x" + Long.toHexString(bits) + ", which is no object's handle");
        }
        set(index, size, bits, null);
    }

    private boolean takesObject(int index) {
        Takes kind = takes(index);
        return kind == Takes.BUFFER || kind == Takes.IMAGE || kind == Takes.SAMPLER;
    }

    /**
     * Drivers follow a handle without a look. One is an aligned address, which a {@code double} never looks like. Where
     * the driver's objects lie above all sizes, a number in their range passes only if it is known as a handle.
     */
    private boolean mayBeHandle(long bits) {
        return bits % Long.BYTES == 0
                && bits >= LOWEST_HANDLE
                && bits >>> 48 == 0
                && (bits > LARGEST_NUMBER
                        || id <= LARGEST_NUMBER
                        || handle.context().isOrHas(bits));
    }

    /** Sets a vector, a struct or any other value from its bytes. */
    public void setBytes(int index, byte[] value) {
        if (value.length > 0 && value.length <= Long.BYTES) {
            long bits = 0;
            for (int i = value.length - 1; i >= 0; i--) {
                bits = bits << Byte.SIZE | (value[i] & 0xFF);
            }
            setBits(index, value.length, bits);
        } else {
            set(index, value.length, value);
        }
    }

    /** Passes no value: {@code size} bytes of local memory, or a null pointer. */
    public void setNull(int index, long size) {
        if (size < 0 || takes(index) == Takes.IMAGE || takes(index) == Takes.SAMPLER) {
            throw wrongValue(index, "null with a size of " + size);
        }
        set(index, size, null);
    }

    public void setMemory(int index, Memory memory) {
        // A driver can tell an image from a buffer, and some let a kernel read its pixels through a pointer.
        boolean isImage = memory.handle.kind == Kind.IMAGE && takes(index) == Takes.IMAGE;
        setObject(index, memory, isImage ? Takes.IMAGE : Takes.BUFFER);
    }

    public void setSampler(int index, Sampler sampler) {
        setObject(index, sampler, Takes.SAMPLER);
    }

    private void setObject(int index, Resource object, Takes kind) {
        if (takes(index) != kind && takesObject(index)) {
            throw wrongValue(index, object.toString());
        }
        object.enter();
        try {
            set(index, Long.BYTES, object.id, object);
        } finally {
            object.leave();
        }
    }

    private void set(int index, int size, long bits, Resource object) {
        checkIndex(index, "clSetKernelArg");
        lock.lock();
        try {
            requireLive();
            Native.setArgument(id, index, size, bits);
            remember(index, object, 0);
        } catch (DriverException e) {
            throw argumentFailure(e, index, size);
        } finally {
            lock.unlock();
        }
    }

    private void set(int index, long size, byte[] value) {
        checkIndex(index, "clSetKernelArg");
        lock.lock();
        try {
            requireLive();
            Cl.clSetKernelArg(id, index, size, value);
            remember(index, null, value == null && takes[index] != Takes.BUFFER ? size : 0);
        } catch (DriverException e) {
            throw argumentFailure(e, index, size);
        } finally {
            lock.unlock();
        }
    }

    private void remember(int index, Resource object, long local) {
        if (!isSet[index]) {
            isSet[index] = true;
            unset--;
        }
        localMemory.set(index, local);
        objects.set(index, object);
    }

    private Takes takes(int index) {
        checkIndex(index, "clSetKernelArg");
        return takes[index];
    }

    private void checkIndex(int index, String function) {
        if (index < 0 || index >= takes.length) {
            throw refusal(
                    Status.INVALID_ARG_INDEX,
                    function,
                    "index " + index + ", but " + this + " has " + takes.length + " arguments");
        }
    }

    /** Readies a launch. The caller holds the lock. */
    ArgumentObjects.Guard enterArguments(Device device) {
        requireLive();
        localMemory.check(this, device);
        return objects.enter();
    }

    /** Call between entering the arguments and the launch. */
    void checkBackings() {
        objects.checkBackings();
    }

    String localMemoryShortage(Device device) {
        lock.lock();
        try {
            return localMemory.shortage(this, device);
        } finally {
            lock.unlock();
        }
    }

    /** Whether an argument was not set through this object. The caller holds the lock. */
    boolean seemsIncomplete() {
        return unset > 0;
    }

    boolean isSet(int index) {
        lock.lock();
        try {
            return isSet[index];
        } finally {
            lock.unlock();
        }
    }

    /** {@code argument 1 (float scale)}, or as much of that as the driver tells. */
    String parameter(int index) {
        try {
            Info info = argumentInfo(index);
            return "argument " + index + " (" + info.string(Query.KERNEL_ARG_TYPE_NAME) + " "
                    + info.string(Query.KERNEL_ARG_NAME) + ")";
        } catch (RuntimeException e) {
            return "argument " + index;
        }
    }

    private RuntimeException wrongValue(int index, String value) {
        requireLive();
        return refusal(
                Status.INVALID_ARG_VALUE, "clSetKernelArg", parameter(index) + " of " + this + " cannot take " + value);
    }

    private RuntimeException argumentFailure(DriverException e, int index, long size) {
        return e.in(dialect, "a value of " + size + " bytes for " + parameter(index) + " of " + this);
    }

    @Override
    long queryNumber(int name) throws DriverException {
        return Cl.clGetKernelInfoNumber(id, name);
    }

    @Override
    byte[] queryBytes(int name) throws DriverException {
        return Cl.clGetKernelInfo(id, name);
    }

    @Override
    public String toString() {
        return "kernel \"" + signature.name + "\"";
    }
}
