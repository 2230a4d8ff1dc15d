package com.jogamp.opencl;

import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.CL12;
import java.nio.Buffer;
import java.util.Objects;
import org.ferrocl.Info;
import org.ferrocl.Kernel;
import org.ferrocl.Values;

/**
 * One instance of a kernel function, with its arguments. {@code setArg} sets one by its index, and {@code putArg} the one
 * at {@link #position}, which it then advances.
 */
public class CLKernel extends CLObjectResource implements Cloneable {
    /** The function's name. */
    public final String name;

    /** How many parameters it has. */
    public final int numArgs;

    final Kernel core;
    private final CLProgram program;
    private int position;
    private boolean force32BitArgs;

    CLKernel(CLProgram program, Kernel core) {
        super(program.context, core);
        this.program = program;
        this.core = core;
        name = core.name();
        numArgs = core.argumentCount();
    }

    public CLKernel putArg(CLMemory<?> value) {
        return setArg(position, value).advance();
    }

    public CLKernel putArg(short value) {
        return setArg(position, value).advance();
    }

    public CLKernel putArg(int value) {
        return setArg(position, value).advance();
    }

    public CLKernel putArg(long value) {
        return setArg(position, value).advance();
    }

    public CLKernel putArg(float value) {
        return setArg(position, value).advance();
    }

    public CLKernel putArg(double value) {
        return setArg(position, value).advance();
    }

    public CLKernel putNullArg(int size) {
        return setNullArg(position, size).advance();
    }

    /** A FerroCL extension: {@link #setByteArg(int, byte)} for the next argument. */
    public CLKernel putByteArg(byte value) {
        return setByteArg(position, value).advance();
    }

    /** A FerroCL extension: {@link #setArg(int, CLSampler)} for the next argument. */
    public CLKernel putArg(CLSampler value) {
        return setArg(position, value).advance();
    }

    /** A FerroCL extension: {@link #setArg(int, Buffer)} for the next argument. */
    public CLKernel putArg(Buffer value) {
        return setArg(position, value).advance();
    }

    /** A FerroCL extension: {@link #setArg(int, byte[])} for the next argument. */
    public CLKernel putArg(byte[] value) {
        return setArg(position, value).advance();
    }

    /** A FerroCL extension: {@link #setArg(int, short[])} for the next argument. */
    public CLKernel putArg(short[] value) {
        return setArg(position, value).advance();
    }

    /** A FerroCL extension: {@link #setArg(int, int[])} for the next argument. */
    public CLKernel putArg(int[] value) {
        return setArg(position, value).advance();
    }

    /** A FerroCL extension: {@link #setArg(int, long[])} for the next argument. */
    public CLKernel putArg(long[] value) {
        return setArg(position, value).advance();
    }

    /** A FerroCL extension: {@link #setArg(int, float[])} for the next argument. */
    public CLKernel putArg(float[] value) {
        return setArg(position, value).advance();
    }

    /** A FerroCL extension: {@link #setArg(int, double[])} for the next argument. */
    public CLKernel putArg(double[] value) {
        return setArg(position, value).advance();
    }

    public CLKernel putArgs(CLMemory<?>... values) {
        for (CLMemory<?> value : values) {
            putArg(value);
        }
        return this;
    }

    private CLKernel advance() {
        position++;
        return this;
    }

    /** Makes the first argument the next one to put. */
    public CLKernel rewind() {
        position = 0;
        return this;
    }

    /** The index of the next argument to put. */
    public int position() {
        return position;
    }

    public CLKernel setArg(int index, CLMemory<?> value) {
        core.setMemory(checked(index), value.core);
        return this;
    }

    public CLKernel setArg(int index, short value) {
        return setBits(index, Short.BYTES, value);
    }

    /** Throws if the parameter is a {@code float} that would read these bits as a subnormal or a NaN. */
    public CLKernel setArg(int index, int value) {
        core.setInt(checked(index), value);
        return this;
    }

    /** Sets a number, or another object's {@link #ID}. */
    public CLKernel setArg(int index, long value) {
        return setBits(index, force32BitArgs ? Integer.BYTES : Long.BYTES, value);
    }

    public CLKernel setArg(int index, float value) {
        return setBits(index, Float.BYTES, Float.floatToRawIntBits(value));
    }

    public CLKernel setArg(int index, double value) {
        return force32BitArgs
                ? setArg(index, (float) value)
                : setBits(index, Double.BYTES, Double.doubleToRawLongBits(value));
    }

    /** Gives a {@code local} pointer that many bytes, or makes a {@code global} pointer null. */
    public CLKernel setNullArg(int index, int size) {
        core.setNull(checked(index), size);
        return this;
    }

    /** A FerroCL extension: sets a {@code char}. Its name is its own because {@code setArg} passes a byte as a short. */
    public CLKernel setByteArg(int index, byte value) {
        return setBits(index, 1, value);
    }

    /** A FerroCL extension: sets a sampler. */
    public CLKernel setArg(int index, CLSampler value) {
        core.setSampler(checked(index), value.core);
        return this;
    }

    /** A FerroCL extension: sets a struct, or any other value, from what remains in a buffer. */
    public CLKernel setArg(int index, Buffer value) {
        return setBytes(index, Values.remaining(value));
    }

    /** A FerroCL extension: sets a vector, such as a {@code char4}. */
    public CLKernel setArg(int index, byte[] value) {
        return setBytes(index, Values.vector(value));
    }

    /** A FerroCL extension: sets a vector, such as a {@code short4}. */
    public CLKernel setArg(int index, short[] value) {
        return setBytes(index, Values.vector(value));
    }

    /** A FerroCL extension: sets a vector, such as a {@code int4}. */
    public CLKernel setArg(int index, int[] value) {
        return setBytes(index, Values.vector(value));
    }

    /** A FerroCL extension: sets a vector, such as a {@code long4}. */
    public CLKernel setArg(int index, long[] value) {
        return setBytes(index, Values.vector(value));
    }

    /** A FerroCL extension: sets a vector, such as a {@code float4}. */
    public CLKernel setArg(int index, float[] value) {
        return setBytes(index, Values.vector(value));
    }

    /** A FerroCL extension: sets a vector, such as a {@code double4}. */
    public CLKernel setArg(int index, double[] value) {
        return setBytes(index, Values.vector(value));
    }

    /** Sets the first arguments. */
    public CLKernel setArgs(CLMemory<?>... values) {
        for (int i = 0; i < values.length; i++) {
            setArg(i, values[i]);
        }
        return this;
    }

    /** Sets the first arguments, each from a memory object or a boxed short, int, long, float or double. */
    public CLKernel setArgs(Object... values) {
        if (values == null || values.length == 0) {
            throw new IllegalArgumentException("values array was empty or null.");
        }
        for (int i = 0; i < values.length; i++) {
            setBoxed(i, values[i]);
        }
        return this;
    }

    private void setBoxed(int index, Object value) {
        if (value instanceof CLMemory) {
            setArg(index, (CLMemory<?>) value);
        } else if (value instanceof Integer) {
            setArg(index, (int) value);
        } else if (value instanceof Float) {
            setArg(index, (float) value);
        } else if (value instanceof Long) {
            setArg(index, (long) value);
        } else if (value instanceof Double) {
            setArg(index, (double) value);
        } else if (value instanceof Short) {
            setArg(index, (short) value);
        } else {
            String which = "argument " + index + " of " + this;
            throw new IllegalArgumentException(
                    Objects.requireNonNull(value, which + " is null") + " is not a valid value for " + which);
        }
    }

    private CLKernel setBits(int index, int size, long bits) {
        core.setBits(checked(index), size, bits);
        return this;
    }

    private CLKernel setBytes(int index, byte[] bytes) {
        core.setBytes(checked(index), bytes);
        return this;
    }

    private int checked(int index) {
        if (index < 0 || index >= numArgs) {
            String advice = index == position ? "; rewind() makes putArg start again" : "";
            throw new IndexOutOfBoundsException(
                    this + " has " + numArgs + " arguments, so none with index " + index + advice);
        }
        return index;
    }

    /**
     * A parameter's name in the source.
     *
     * <p>A FerroCL extension; needs OpenCL 1.2.
     */
    public String getArgName(int index) {
        return core.argumentInfo(checked(index)).string(CL12.CL_KERNEL_ARG_NAME);
    }

    /**
     * A parameter's type without qualifiers, such as {@code float*}.
     *
     * <p>A FerroCL extension; needs OpenCL 1.2.
     */
    public String getArgTypeName(int index) {
        return core.argumentInfo(checked(index)).string(CL12.CL_KERNEL_ARG_TYPE_NAME);
    }

    /** Whether a long is passed as an int, and a double as a float, from now on. */
    public CLKernel setForce32BitArgs(boolean force) {
        force32BitArgs = force;
        return this;
    }

    public CLProgram getProgram() {
        return program;
    }

    public boolean isForce32BitArgsEnabled() {
        return force32BitArgs;
    }

    /** The bytes of local memory that a work-group takes, with the arguments that are set now. */
    public long getLocalMemorySize(CLDevice device) {
        return on(device).number(CL.CL_KERNEL_LOCAL_MEM_SIZE);
    }

    /** The most work-items in a group. */
    public long getWorkGroupSize(CLDevice device) {
        return on(device).number(CL.CL_KERNEL_WORK_GROUP_SIZE);
    }

    /** The source's {@code reqd_work_group_size}, or three zeros. */
    public long[] getCompileWorkGroupSize(CLDevice device) {
        return on(device).numbers(CL.CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    }

    /** What the size of a group should be a multiple of, for speed. */
    public long getPreferredWorkGroupSizeMultiple(CLDevice device) {
        return on(device).number(CL.CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE);
    }

    /** The bytes of private memory that a work-item takes. */
    public long getPrivateMemSize(CLDevice device) {
        return on(device).number(CL.CL_KERNEL_PRIVATE_MEM_SIZE);
    }

    private Info on(CLDevice device) {
        return core.workGroupInfo(device.core());
    }

    @Override
    public String toString() {
        return "CLKernel [id: " + ID + " name: " + name + "]";
    }

    /** A new instance of the same function, with no argument set. */
    @Override
    public CLKernel clone() {
        return program.createCLKernel(name).setForce32BitArgs(force32BitArgs);
    }
}
