package com.jogamp.opencl.impl;

import com.jogamp.common.nio.PointerBuffer;
import com.jogamp.opencl.CLException;
import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.spi.CLInfoAccessor;
import com.jogamp.opencl.util.CLUtil;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * An accessor over one low-level {@code clGet*Info} function, with scratch memory for each thread. Reading a string or
 * an array needs GlueGen's native library.
 */
public abstract class CLTLInfoAccessor implements CLInfoAccessor {
    private static final int SCRATCH_BYTES = 512;

    protected static final ThreadLocal<ByteBuffer> localBB = ThreadLocal.withInitial(() -> allocate(SCRATCH_BYTES));

    protected static final ThreadLocal<PointerBuffer> localNSB =
            ThreadLocal.withInitial(() -> PointerBuffer.allocateDirect(1));

    public CLTLInfoAccessor() {}

    @Override
    public final long getUInt32Long(int key) {
        return Integer.toUnsignedLong(read(key, Integer.BYTES).getInt(0));
    }

    @Override
    public final long getLong(int key) {
        // Cleared first, as the value may be narrower.
        ByteBuffer value = getBB(Long.BYTES).putLong(0, 0);
        query(key, Long.BYTES, value, null);
        return value.getLong(0);
    }

    @Override
    public final String getString(int key) {
        int size = sizeOf(key);
        return CLUtil.clString2JavaString(read(key, size), size);
    }

    @Override
    public final int[] getInts(int key, int n) {
        PointerBuffer sizes = PointerBuffer.allocateDirect(n);
        query(key, (long) n * sizes.elementSize(), sizes.getBuffer(), null);
        int[] values = new int[n];
        for (int i = 0; i < n; i++) {
            values[i] = (int) sizes.get(i);
        }
        return values;
    }

    /** A direct buffer of at least {@code minCapacity} bytes that no other thread uses. */
    protected ByteBuffer getBB(int minCapacity) {
        return minCapacity > SCRATCH_BYTES ? allocate(minCapacity) : localBB.get();
    }

    /** This thread's room for one {@code size_t}. */
    protected PointerBuffer getNSB() {
        return localNSB.get();
    }

    /** Calls the {@code clGet*Info} function and returns its status. */
    protected abstract int getInfo(int name, long valueSize, Buffer value, PointerBuffer valueSizeRet);

    private int sizeOf(int key) {
        PointerBuffer size = getNSB();
        query(key, 0, null, size);
        return (int) size.get(0);
    }

    private ByteBuffer read(int key, int size) {
        ByteBuffer value = getBB(size);
        query(key, size, value, null);
        return value;
    }

    private void query(int key, long size, Buffer value, PointerBuffer sizeRet) {
        int status = getInfo(key, size, value, sizeRet);
        if (status != CL.CL_SUCCESS) {
            throw CLException.newException(status, "Cannot read property 0x" + Integer.toHexString(key));
        }
    }

    private static ByteBuffer allocate(int bytes) {
        return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
    }
}
