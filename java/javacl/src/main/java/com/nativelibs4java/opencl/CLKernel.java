package com.nativelibs4java.opencl;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.bridj.Pointer;
import org.bridj.SizeT;
import org.ferrocl.Elements;
import org.ferrocl.Info;
import org.ferrocl.Kernel;
import org.ferrocl.Launches;
import org.ferrocl.Values;

/** A kernel and its arguments. Threads that share one hold its monitor from setting arguments until the launch. */
public class CLKernel extends CLAbstractEntity {
    /** Stands for a null {@code global} or {@code constant} pointer in {@link #setArgs}. */
    public static final Object NULL_POINTER_KERNEL_ARGUMENT = new Object();

    private static final int CL_KERNEL_ARG_TYPE_NAME = 0x1198;
    private static final int CL_KERNEL_ARG_NAME = 0x119A;
    private static final int CL_KERNEL_WORK_GROUP_SIZE = 0x11B0;
    private static final int CL_KERNEL_COMPILE_WORK_GROUP_SIZE = 0x11B1;
    private static final int CL_KERNEL_LOCAL_MEM_SIZE = 0x11B2;
    private static final int CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = 0x11B3;

    protected final CLProgram program;
    protected String name;

    private final Kernel kernel;

    CLKernel(CLProgram program, Kernel kernel) {
        super(kernel.id());
        this.program = program;
        this.kernel = kernel;
        name = kernel.name();
    }

    @Override
    Kernel resource() {
        return kernel;
    }

    protected CLInfoGetter getKernelInfos() {
        return infos;
    }

    public CLProgram getProgram() {
        return program;
    }

    @InfoName("CL_KERNEL_FUNCTION_NAME")
    public String getFunctionName() {
        return name;
    }

    @InfoName("CL_KERNEL_NUM_ARGS")
    public int getNumArgs() {
        return kernel.argumentCount();
    }

    /** FerroCL's addition: a parameter's name. Needs OpenCL 1.2, and a program built from source. */
    public String getArgName(int index) {
        return argumentInfo(index).string(CL_KERNEL_ARG_NAME);
    }

    /**
     * FerroCL's addition: a parameter's type without qualifiers, such as {@code float*}. Needs what {@link #getArgName}
     * does.
     */
    public String getArgTypeName(int index) {
        return argumentInfo(index).string(CL_KERNEL_ARG_TYPE_NAME);
    }

    private Info argumentInfo(int index) {
        program.getContext().getPlatform().require("1.2", "Asking for a kernel's parameters");
        return kernel.argumentInfo(index);
    }

    /** The largest work-group that this kernel can run in. */
    public Map<CLDevice, Long> getWorkGroupSize() {
        return byDevice(info -> info.number(CL_KERNEL_WORK_GROUP_SIZE));
    }

    /** The kernel's {@code reqd_work_group_size}, or zeros. */
    public Map<CLDevice, long[]> getCompileWorkGroupSize() {
        return byDevice(info -> info.numbers(CL_KERNEL_COMPILE_WORK_GROUP_SIZE));
    }

    /** The bytes of local memory that a work-group needs, with the arguments as they are now. */
    public Map<CLDevice, Long> getLocalMemSize() {
        return byDevice(info -> info.number(CL_KERNEL_LOCAL_MEM_SIZE));
    }

    public Map<CLDevice, Long> getPreferredWorkGroupSizeMultiple() {
        return byDevice(info -> info.number(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE));
    }

    private <V> Map<CLDevice, V> byDevice(Function<Info, V> query) {
        Map<CLDevice, V> values = new LinkedHashMap<>();
        for (CLDevice device : program.getDevices()) {
            values.put(device, query.apply(kernel.workGroupInfo(device.resource())));
        }
        return values;
    }

    /** Sets the arguments from the first on, as {@link #setObjectArg} does. */
    public void setArgs(Object... args) {
        for (int i = 0; i < args.length; i++) {
            setObjectArg(i, args[i]);
        }
    }

    /** Takes what any {@code setArg} takes, an NIO buffer of values, or {@link #NULL_POINTER_KERNEL_ARGUMENT}. */
    public void setObjectArg(int index, Object arg) {
        if (arg instanceof CLAbstractEntity) {
            setArg(index, (CLAbstractEntity) arg);
        } else if (arg instanceof Integer) {
            setArg(index, (int) arg);
        } else if (arg instanceof Float) {
            setArg(index, (float) arg);
        } else if (arg instanceof Long) {
            setArg(index, (long) arg);
        } else if (arg instanceof Double) {
            setArg(index, (double) arg);
        } else {
            setRarerArg(index, arg);
        }
    }

    /** Apart, so that the common types compile into their caller. */
    private void setRarerArg(int index, Object arg) {
        if (arg instanceof LocalSize) {
            setArg(index, (LocalSize) arg);
        } else if (arg instanceof Short) {
            setArg(index, (short) arg);
        } else if (arg instanceof Byte) {
            setArg(index, (byte) arg);
        } else if (arg instanceof Boolean) {
            setArg(index, (boolean) arg);
        } else if (arg instanceof boolean[]) {
            setArg(index, (boolean[]) arg);
        } else if (arg instanceof SizeT) {
            setArg(index, (SizeT) arg);
        } else if (arg instanceof Pointer) {
            setArg(index, (Pointer<?>) arg);
        } else if (arg instanceof Buffer) {
            setValue(index, Values.remaining(Elements.slice((Buffer) arg, 0, ((Buffer) arg).capacity())));
        } else if (arg == NULL_POINTER_KERNEL_ARGUMENT) {
            kernel.setNull(index, SizeT.SIZE);
        } else if (arg != null && arg.getClass().isArray() && !(arg instanceof Object[])) {
            setVector(index, arg);
        } else {
            throw unfit(index, describe(arg));
        }
    }

    private IllegalArgumentException unfit(int index, String what) {
        return new IllegalArgumentException("Argument " + index + " of " + this + " cannot be " + what);
    }

    private static String describe(Object arg) {
        return arg == null
                ? "null: use NULL_POINTER_KERNEL_ARGUMENT"
                : "a " + arg.getClass().getTypeName();
    }

    /** Sets a buffer, an image or a sampler. */
    public void setArg(int index, CLAbstractEntity arg) {
        if (arg instanceof CLMem) {
            kernel.setMemory(index, ((CLMem) arg).resource());
        } else if (arg instanceof CLSampler) {
            kernel.setSampler(index, ((CLSampler) arg).resource());
        } else {
            throw unfit(index, describe(arg));
        }
    }

    /** Sets a {@code char} to 1 or 0. */
    public void setArg(int index, boolean arg) {
        setArg(index, (byte) (arg ? 1 : 0));
    }

    public void setArg(int index, byte arg) {
        kernel.setBits(index, Byte.BYTES, arg);
    }

    public void setArg(int index, short arg) {
        kernel.setBits(index, Short.BYTES, arg);
    }

    /** Refuses a value that a {@code float} parameter would read as a subnormal or a NaN. */
    public void setArg(int index, int arg) {
        kernel.setInt(index, arg);
    }

    public void setArg(int index, long arg) {
        kernel.setBits(index, Long.BYTES, arg);
    }

    public void setArg(int index, float arg) {
        kernel.setBits(index, Float.BYTES, Float.floatToRawIntBits(arg));
    }

    public void setArg(int index, double arg) {
        kernel.setBits(index, Double.BYTES, Double.doubleToRawLongBits(arg));
    }

    /** Sets an integer as wide as the device's {@code size_t}. */
    public void setArg(int index, SizeT arg) {
        kernel.setBits(index, program.getContext().getAddressBits() / Byte.SIZE, arg.longValue());
    }

    public void setArg(int index, LocalSize arg) {
        setLocalArg(index, arg.bytes);
    }

    /** Gives a {@code local} pointer so many bytes. */
    public void setLocalArg(int index, long bytes) {
        if (bytes <= 0) {
            throw new IllegalArgumentException("Local memory needs a size above 0, not " + bytes + " bytes");
        }
        kernel.setNull(index, bytes);
    }

    /** Sets a value, such as a struct, from all the bytes that the pointer points to. */
    public void setArg(int index, Pointer<?> arg) {
        if (arg.getValidBytes() < 0 || arg.getValidBytes() > Values.MOST_BYTES) {
            throw unfit(
                    index,
                    "a pointer to an unknown number of bytes, or to more than " + Values.MOST_BYTES
                            + ": use a CLBuffer");
        }
        setValue(index, arg.getBytes());
    }

    public void setArg(int index, boolean[] arg) {
        byte[] bytes = new byte[arg.length];
        for (int i = 0; i < arg.length; i++) {
            bytes[i] = (byte) (arg[i] ? 1 : 0);
        }
        setVector(index, bytes);
    }

    /** Sets a vector, as do the overloads for other arrays. Three elements are padded to four. */
    public void setArg(int index, byte[] arg) {
        setVector(index, arg);
    }

    public void setArg(int index, short[] arg) {
        setVector(index, arg);
    }

    public void setArg(int index, char[] arg) {
        setVector(index, arg);
    }

    public void setArg(int index, int[] arg) {
        setVector(index, arg);
    }

    public void setArg(int index, long[] arg) {
        setVector(index, arg);
    }

    public void setArg(int index, float[] arg) {
        setVector(index, arg);
    }

    public void setArg(int index, double[] arg) {
        setVector(index, arg);
    }

    private void setVector(int index, Object array) {
        setValue(index, Values.vector(array));
    }

    private void setValue(int index, byte[] value) {
        if (value.length == 0) {
            throw unfit(index, "empty");
        }
        kernel.setBytes(index, value);
    }

    /** Runs one work-item. */
    public CLEvent enqueueTask(CLQueue queue, CLEvent... eventsToWaitFor) {
        return CLEvent.of(
                queue,
                Launches.task(
                        queue.resource(), kernel, CLEvent.waits(eventsToWaitFor), CLEvent.wanted(eventsToWaitFor)));
    }

    /** Runs a range in work-groups of a size that the driver chooses. */
    public CLEvent enqueueNDRange(CLQueue queue, int[] globalSizes, CLEvent... eventsToWaitFor) {
        return enqueueNDRange(queue, null, globalSizes, null, eventsToWaitFor);
    }

    /** Runs a range in work-groups. Each local size must divide its global one. */
    public CLEvent enqueueNDRange(CLQueue queue, int[] globalSizes, int[] localSizes, CLEvent... eventsToWaitFor) {
        return enqueueNDRange(queue, null, globalSizes, localSizes, eventsToWaitFor);
    }

    /** Runs a range of one to three dimensions. The offsets may be null, and so may the local sizes. */
    public CLEvent enqueueNDRange(
            CLQueue queue, int[] offsets, int[] globalSizes, int[] localSizes, CLEvent... eventsToWaitFor) {
        return launch(queue, offsets, globalSizes, localSizes, eventsToWaitFor);
    }

    /** Runs a range of one to three dimensions. The offsets may be null, and so may the local sizes. */
    public CLEvent enqueueNDRange(
            CLQueue queue, long[] offsets, long[] globalSizes, long[] localSizes, CLEvent... eventsToWaitFor) {
        return launch(queue, offsets, globalSizes, localSizes, eventsToWaitFor);
    }

    /** Takes arrays of ints or of longs. */
    private CLEvent launch(
            CLQueue queue, Object offsets, Object globalSizes, Object localSizes, CLEvent[] eventsToWaitFor) {
        int count = Array.getLength(globalSizes);
        requireDimensions(
                count,
                offsets == null ? count : Array.getLength(offsets),
                localSizes == null ? count : Array.getLength(localSizes));
        return CLEvent.of(
                queue,
                Launches.range(
                        queue.resource(),
                        kernel,
                        count,
                        at(offsets, 0),
                        at(offsets, 1),
                        at(offsets, 2),
                        at(globalSizes, 0),
                        at(globalSizes, 1),
                        at(globalSizes, 2),
                        at(localSizes, 0),
                        at(localSizes, 1),
                        at(localSizes, 2),
                        CLEvent.waits(eventsToWaitFor),
                        CLEvent.wanted(eventsToWaitFor)));
    }

    private static void requireDimensions(int global, int offsets, int local) {
        if (local != global || offsets < global) {
            throw new IllegalArgumentException(
                    global + " global sizes need as many local sizes and offsets, not " + local + " and " + offsets);
        }
    }

    private static long at(Object values, int axis) {
        if (values == null || axis >= Array.getLength(values)) {
            return 0;
        }
        return values instanceof int[] ? ((int[]) values)[axis] : ((long[]) values)[axis];
    }

    @Override
    public String toString() {
        return name + " {args: " + getNumArgs() + "}";
    }
}
