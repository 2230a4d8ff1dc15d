package com.nativelibs4java.opencl;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.ferrocl.Status;

/** A failed OpenCL call. Most status codes have a subclass of their own. */
@SuppressWarnings("serial") // As in JavaCL, no serial form is promised.
public class CLException extends RuntimeException {
    protected int code;

    CLException(String message, int code) {
        super(message);
        this.code = code;
    }

    /** The OpenCL status. */
    public int getCode() {
        return code;
    }

    /** The name of a status, or null for success. */
    public static String errorString(int status) {
        return status == 0 ? null : Status.name(status);
    }

    /** Throws the exception for a status, unless it is success. */
    public static void error(int status) {
        if (status != 0) {
            throw of(status, errorString(status));
        }
    }

    static CLException of(int status, String message) {
        for (Class<?> type : CLException.class.getDeclaredClasses()) {
            ErrorCode errorCode = type.getAnnotation(ErrorCode.class);
            // Apple's code has the value of the Khronos one, which JavaCL never throws.
            if (errorCode != null && errorCode.value() == status && type != InvalidGLShareGroupReference.class) {
                try {
                    CLTypedException exception = type.asSubclass(CLTypedException.class)
                            .getConstructor()
                            .newInstance();
                    exception.message += ": " + message;
                    exception.fillInStackTrace(); // Without the frames of reflection.
                    return exception;
                } catch (ReflectiveOperationException e) {
                    throw new LinkageError("Cannot create " + type, e);
                }
            }
        }
        return new CLException(message, status);
    }

    /** The status that a {@link CLTypedException} stands for. */
    @Retention(RetentionPolicy.RUNTIME)
    public @interface ErrorCode {
        int value();
    }

    /** A feature that the platform's version of OpenCL lacks. */
    public static class CLVersionException extends CLException {
        public CLVersionException(String message) {
            super(message, 0);
        }
    }

    /** The base of the exceptions that stand for one status each. */
    public static class CLTypedException extends CLException {
        protected String message;

        public CLTypedException() {
            super("", 0);
            code = getClass().getAnnotation(ErrorCode.class).value();
            message = getClass().getSimpleName();
        }

        @Override
        public String getMessage() {
            return message;
        }
    }

    @ErrorCode(-2)
    public static class DeviceNotAvailable extends CLTypedException {}

    @ErrorCode(-3)
    public static class CompilerNotAvailable extends CLTypedException {}

    @ErrorCode(-4)
    public static class MemObjectAllocationFailure extends CLTypedException {}

    @ErrorCode(-5)
    public static class OutOfResources extends CLTypedException {}

    @ErrorCode(-6)
    public static class OutOfHostMemory extends CLTypedException {}

    @ErrorCode(-7)
    public static class ProfilingInfoNotAvailable extends CLTypedException {}

    @ErrorCode(-8)
    public static class MemCopyOverlap extends CLTypedException {}

    @ErrorCode(-9)
    public static class ImageFormatMismatch extends CLTypedException {}

    @ErrorCode(-11)
    public static class BuildProgramFailure extends CLTypedException {}

    @ErrorCode(-12)
    public static class MapFailure extends CLTypedException {}

    @ErrorCode(-13)
    public static class MisalignedSubBufferOffset extends CLTypedException {}

    @ErrorCode(-14)
    public static class ExecStatusErrorForEventsInWaitList extends CLTypedException {}

    @ErrorCode(-15)
    public static class CompileProgramFailure extends CLTypedException {}

    @ErrorCode(-16)
    public static class LinkerNotAvailable extends CLTypedException {}

    @ErrorCode(-17)
    public static class LinkProgramFailure extends CLTypedException {}

    @ErrorCode(-18)
    public static class DevicePartitionFailed extends CLTypedException {}

    @ErrorCode(-19)
    public static class KernelArgInfoNotAvailable extends CLTypedException {}

    @ErrorCode(-30)
    public static class InvalidValue extends CLTypedException {}

    @ErrorCode(-31)
    public static class InvalidDeviceType extends CLTypedException {}

    @ErrorCode(-32)
    public static class InvalidPlatform extends CLTypedException {}

    @ErrorCode(-33)
    public static class InvalidDevice extends CLTypedException {}

    @ErrorCode(-34)
    public static class InvalidContext extends CLTypedException {}

    @ErrorCode(-35)
    public static class InvalidQueueProperties extends CLTypedException {}

    @ErrorCode(-36)
    public static class InvalidCommandQueue extends CLTypedException {}

    @ErrorCode(-37)
    public static class InvalidHostPtr extends CLTypedException {}

    @ErrorCode(-38)
    public static class InvalidMemObject extends CLTypedException {}

    @ErrorCode(-39)
    public static class InvalidImageFormatDescriptor extends CLTypedException {}

    @ErrorCode(-40)
    public static class InvalidImageSize extends CLTypedException {}

    @ErrorCode(-41)
    public static class InvalidSampler extends CLTypedException {}

    @ErrorCode(-42)
    public static class InvalidBinary extends CLTypedException {}

    @ErrorCode(-43)
    public static class InvalidBuildOptions extends CLTypedException {}

    @ErrorCode(-44)
    public static class InvalidProgram extends CLTypedException {}

    @ErrorCode(-45)
    public static class InvalidProgramExecutable extends CLTypedException {}

    @ErrorCode(-46)
    public static class InvalidKernelName extends CLTypedException {}

    @ErrorCode(-47)
    public static class InvalidKernelDefinition extends CLTypedException {}

    @ErrorCode(-48)
    public static class InvalidKernel extends CLTypedException {}

    @ErrorCode(-49)
    public static class InvalidArgIndex extends CLTypedException {}

    @ErrorCode(-50)
    public static class InvalidArgValue extends CLTypedException {}

    @ErrorCode(-51)
    public static class InvalidArgSize extends CLTypedException {}

    @ErrorCode(-52)
    public static class InvalidKernelArgs extends CLTypedException {}

    @ErrorCode(-53)
    public static class InvalidWorkDimension extends CLTypedException {}

    @ErrorCode(-54)
    public static class InvalidWorkGroupSize extends CLTypedException {}

    @ErrorCode(-55)
    public static class InvalidWorkItemSize extends CLTypedException {}

    @ErrorCode(-56)
    public static class InvalidGlobalOffset extends CLTypedException {}

    @ErrorCode(-57)
    public static class InvalidEventWaitList extends CLTypedException {}

    @ErrorCode(-58)
    public static class InvalidEvent extends CLTypedException {}

    @ErrorCode(-59)
    public static class InvalidOperation extends CLTypedException {}

    @ErrorCode(-60)
    public static class InvalidGLObject extends CLTypedException {}

    @ErrorCode(-61)
    public static class InvalidBufferSize extends CLTypedException {}

    @ErrorCode(-62)
    public static class InvalidMipLevel extends CLTypedException {}

    @ErrorCode(-63)
    public static class InvalidGlobalWorkSize extends CLTypedException {}

    @ErrorCode(-64)
    public static class InvalidProperty extends CLTypedException {}

    @ErrorCode(-65)
    public static class InvalidImageDescriptor extends CLTypedException {}

    @ErrorCode(-66)
    public static class InvalidCompilerOptions extends CLTypedException {}

    @ErrorCode(-67)
    public static class InvalidLinkerOptions extends CLTypedException {}

    @ErrorCode(-68)
    public static class InvalidDevicePartitionCount extends CLTypedException {}

    @ErrorCode(-1000)
    public static class InvalidGLContextApple extends CLTypedException {}

    @ErrorCode(-1000)
    public static class InvalidGLShareGroupReference extends CLTypedException {}
}
