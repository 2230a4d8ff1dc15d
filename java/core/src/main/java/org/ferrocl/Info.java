package org.ferrocl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** One {@code clGet*Info} function, applied to one object. */
public final class Info {
    enum Source {
        OBJECT,
        IMAGE,
        PROFILING,
        BUILD,
        WORK_GROUP,
        ARGUMENT
    }

    private final Resource subject;
    private final Source source;

    /** The device or the argument's index, where the function takes one. */
    private final long detail;

    Info(Resource subject, Source source, long detail) {
        this.subject = subject;
        this.source = source;
        this.detail = detail;
    }

    /** A value of up to eight bytes, without a sign: cast a {@code cl_int} to {@code int}. */
    public long number(int name) {
        long id = subject.id;
        subject.enter();
        try {
            switch (source) {
                case IMAGE:
                    return Cl.clGetImageInfoNumber(id, name);
                case PROFILING:
                    return Cl.clGetEventProfilingInfoNumber(id, name);
                case BUILD:
                    return Cl.clGetProgramBuildInfoNumber(id, detail, name);
                case WORK_GROUP:
                    return Cl.clGetKernelWorkGroupInfoNumber(id, detail, name);
                case ARGUMENT:
                    return Cl.clGetKernelArgInfoNumber(id, (int) detail, name);
                default:
                    return subject.queryNumber(name);
            }
        } catch (DriverException e) {
            throw subject.queryFailure(e, name);
        } finally {
            subject.leave();
        }
    }

    public byte[] bytes(int name) {
        subject.enter();
        try {
            return query(name);
        } catch (DriverException e) {
            throw subject.queryFailure(e, name);
        } finally {
            subject.leave();
        }
    }

    private byte[] query(int name) throws DriverException {
        long id = subject.id;
        if (source == Source.OBJECT) {
            return subject.queryBytes(name);
        }
        switch (source) {
            case IMAGE:
                return Cl.clGetImageInfo(id, name);
            case PROFILING:
                return Cl.clGetEventProfilingInfo(id, name);
            case BUILD:
                synchronized (((Program) subject).buildLock) {
                    return Cl.clGetProgramBuildInfo(id, detail, name);
                }
            case WORK_GROUP:
                return Cl.clGetKernelWorkGroupInfo(id, detail, name);
            default:
                return Cl.clGetKernelArgInfo(id, (int) detail, name);
        }
    }

    public String string(int name) {
        return text(bytes(name));
    }

    /** An array of handles or of {@code size_t}. */
    public long[] numbers(int name) {
        byte[] bytes = bytes(name);
        long[] numbers = new long[bytes.length / Long.BYTES];
        ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).asLongBuffer().get(numbers);
        return numbers;
    }

    /** A C string, up to its terminator. */
    static String text(byte[] bytes) {
        int length = 0;
        while (length < bytes.length && bytes[length] != 0) {
            length++;
        }
        return new String(bytes, 0, length, StandardCharsets.UTF_8);
    }
}
