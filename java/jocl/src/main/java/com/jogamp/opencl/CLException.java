package com.jogamp.opencl;

/** A failed OpenCL call. Each status of OpenCL 1.1 has a subclass of its own. */
public class CLException extends RuntimeException {
    private static final long serialVersionUID = 6573520735486076436L;

    /** The OpenCL status, or 0 if the failure has none. */
    public final int errorcode;

    /** The name of the status, {@code "none"} or {@code "unknown"}. */
    public final String error;

    public CLException(String message) {
        super(message);
        errorcode = 0;
        error = "none";
    }

    private CLException(int status, String name, String message) {
        super(message + " [error: " + name + "]");
        errorcode = status;
        error = name;
    }

    /** Throws the exception for {@code status} unless it is {@code CL_SUCCESS}. */
    public static void checkForError(int status, String message) {
        if (status != 0) {
            throw newException(status, message);
        }
    }

    /** The exception that stands for {@code status}. */
    public static CLException newException(int status, String message) {
        switch (status) {
            case -1:
                return new CLDeviceNotFoundException(message);
            case -2:
                return new CLDeviceNotAvailableException(message);
            case -3:
                return new CLCompilerNotAvailableException(message);
            case -4:
                return new CLMemObjectAllocationFailureException(message);
            case -5:
                return new CLOutOfResourcesException(message);
            case -6:
                return new CLOutOfHostMemoryException(message);
            case -7:
                return new CLProfilingInfoNotAvailableException(message);
            case -8:
                return new CLMemCopyOverlapException(message);
            case -9:
                return new CLImageFormatMismatchException(message);
            case -10:
                return new CLImageFormatNotSupportedException(message);
            case -11:
                return new CLBuildProgramFailureException(message);
            case -12:
                return new CLMapFailureException(message);
            case -13:
                return new CLMisalignedSubBufferOffsetException(message);
            case -14:
                return new CLExecStatusErrorForEventsInWaitListException(message);
            case -30:
                return new CLInvalidValueException(message);
            case -31:
                return new CLInvalidDeviceTypeException(message);
            case -32:
                return new CLInvalidPlatformException(message);
            case -33:
                return new CLInvalidDeviceException(message);
            case -34:
                return new CLInvalidContextException(message);
            case -35:
                return new CLInvalidQueuePropertiesException(message);
            case -36:
                return new CLInvalidCommandQueueException(message);
            case -37:
                return new CLInvalidHostPtrException(message);
            case -38:
                return new CLInvalidMemObjectException(message);
            case -39:
                return new CLInvalidImageFormatDescriptorException(message);
            case -40:
                return new CLInvalidImageSizeException(message);
            case -41:
                return new CLInvalidSamplerException(message);
            case -42:
                return new CLInvalidBinaryException(message);
            case -43:
                return new CLInvalidBuildOptionsException(message);
            case -44:
                return new CLInvalidProgramException(message);
            case -45:
                return new CLInvalidProgramExecutableException(message);
            case -46:
                return new CLInvalidKernelNameException(message);
            case -47:
                return new CLInvalidKernelDefinitionException(message);
            case -48:
                return new CLInvalidKernelException(message);
            case -49:
                return new CLInvalidArgIndexException(message);
            case -50:
                return new CLInvalidArgValueException(message);
            case -51:
                return new CLInvalidArgSizeException(message);
            case -52:
                return new CLInvalidKernelArgsException(message);
            case -53:
                return new CLInvalidWorkDimensionException(message);
            case -54:
                return new CLInvalidWorkGroupSizeException(message);
            case -55:
                return new CLInvalidWorkItemSizeException(message);
            case -56:
                return new CLInvalidGlobalOffsetException(message);
            case -57:
                return new CLInvalidEventWaitListException(message);
            case -58:
                return new CLInvalidEventException(message);
            case -59:
                return new CLInvalidOperationException(message);
            case -60:
                return new CLInvalidGLObjectException(message);
            case -61:
                return new CLInvalidBufferSizeException(message);
            case -62:
                return new CLInvalidMipLevelException(message);
            case -63:
                return new CLInvalidGlobalWorkSizeException(message);
            case -64:
                return new CLInvalidPropertyException(message);
            case -1000:
                return new CLInvalidGLSharegroupReferenceKhrException(message);
            case -1001:
                return new CLPlatformNotFoundKhrException(message);
            default:
                return new CLException(status, "unknown", message + " (status " + status + ")");
        }
    }

    /** The name of the status, such as {@code CL_INVALID_VALUE}. */
    public String getCLErrorString() {
        return error;
    }

    /** The name of {@code status}, or null if it has no subclass here. */
    public static String resolveErrorCode(int status) {
        CLException exception = newException(status, "");
        return exception.getClass() == CLException.class ? null : exception.error;
    }

    /** {@code CL_DEVICE_NOT_FOUND}. */
    public static final class CLDeviceNotFoundException extends CLException {
        private static final long serialVersionUID = 1;

        public CLDeviceNotFoundException(String message) {
            super(-1, "CL_DEVICE_NOT_FOUND", message);
        }
    }

    /** {@code CL_DEVICE_NOT_AVAILABLE}. */
    public static final class CLDeviceNotAvailableException extends CLException {
        private static final long serialVersionUID = 1;

        public CLDeviceNotAvailableException(String message) {
            super(-2, "CL_DEVICE_NOT_AVAILABLE", message);
        }
    }

    /** {@code CL_COMPILER_NOT_AVAILABLE}. */
    public static final class CLCompilerNotAvailableException extends CLException {
        private static final long serialVersionUID = 1;

        public CLCompilerNotAvailableException(String message) {
            super(-3, "CL_COMPILER_NOT_AVAILABLE", message);
        }
    }

    /** {@code CL_MEM_OBJECT_ALLOCATION_FAILURE}. */
    public static final class CLMemObjectAllocationFailureException extends CLException {
        private static final long serialVersionUID = 1;

        public CLMemObjectAllocationFailureException(String message) {
            super(-4, "CL_MEM_OBJECT_ALLOCATION_FAILURE", message);
        }
    }

    /** {@code CL_OUT_OF_RESOURCES}. */
    public static final class CLOutOfResourcesException extends CLException {
        private static final long serialVersionUID = 1;

        public CLOutOfResourcesException(String message) {
            super(-5, "CL_OUT_OF_RESOURCES", message);
        }
    }

    /** {@code CL_OUT_OF_HOST_MEMORY}. */
    public static final class CLOutOfHostMemoryException extends CLException {
        private static final long serialVersionUID = 1;

        public CLOutOfHostMemoryException(String message) {
            super(-6, "CL_OUT_OF_HOST_MEMORY", message);
        }
    }

    /** {@code CL_PROFILING_INFO_NOT_AVAILABLE}. */
    public static final class CLProfilingInfoNotAvailableException extends CLException {
        private static final long serialVersionUID = 1;

        public CLProfilingInfoNotAvailableException(String message) {
            super(-7, "CL_PROFILING_INFO_NOT_AVAILABLE", message);
        }
    }

    /** {@code CL_MEM_COPY_OVERLAP}. */
    public static final class CLMemCopyOverlapException extends CLException {
        private static final long serialVersionUID = 1;

        public CLMemCopyOverlapException(String message) {
            super(-8, "CL_MEM_COPY_OVERLAP", message);
        }
    }

    /** {@code CL_IMAGE_FORMAT_MISMATCH}. */
    public static final class CLImageFormatMismatchException extends CLException {
        private static final long serialVersionUID = 1;

        public CLImageFormatMismatchException(String message) {
            super(-9, "CL_IMAGE_FORMAT_MISMATCH", message);
        }
    }

    /** {@code CL_IMAGE_FORMAT_NOT_SUPPORTED}. */
    public static final class CLImageFormatNotSupportedException extends CLException {
        private static final long serialVersionUID = 1;

        public CLImageFormatNotSupportedException(String message) {
            super(-10, "CL_IMAGE_FORMAT_NOT_SUPPORTED", message);
        }
    }

    /** {@code CL_BUILD_PROGRAM_FAILURE}. */
    public static final class CLBuildProgramFailureException extends CLException {
        private static final long serialVersionUID = 1;

        public CLBuildProgramFailureException(String message) {
            super(-11, "CL_BUILD_PROGRAM_FAILURE", message);
        }
    }

    /** {@code CL_MAP_FAILURE}. */
    public static final class CLMapFailureException extends CLException {
        private static final long serialVersionUID = 1;

        public CLMapFailureException(String message) {
            super(-12, "CL_MAP_FAILURE", message);
        }
    }

    /** {@code CL_MISALIGNED_SUB_BUFFER_OFFSET}. */
    public static final class CLMisalignedSubBufferOffsetException extends CLException {
        private static final long serialVersionUID = 1;

        public CLMisalignedSubBufferOffsetException(String message) {
            super(-13, "CL_MISALIGNED_SUB_BUFFER_OFFSET", message);
        }
    }

    /** {@code CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST}. */
    public static final class CLExecStatusErrorForEventsInWaitListException extends CLException {
        private static final long serialVersionUID = 1;

        public CLExecStatusErrorForEventsInWaitListException(String message) {
            super(-14, "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST", message);
        }
    }

    /** {@code CL_INVALID_VALUE}. */
    public static final class CLInvalidValueException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidValueException(String message) {
            super(-30, "CL_INVALID_VALUE", message);
        }
    }

    /** {@code CL_INVALID_DEVICE_TYPE}. */
    public static final class CLInvalidDeviceTypeException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidDeviceTypeException(String message) {
            super(-31, "CL_INVALID_DEVICE_TYPE", message);
        }
    }

    /** {@code CL_INVALID_PLATFORM}. */
    public static final class CLInvalidPlatformException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidPlatformException(String message) {
            super(-32, "CL_INVALID_PLATFORM", message);
        }
    }

    /** {@code CL_INVALID_DEVICE}. */
    public static final class CLInvalidDeviceException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidDeviceException(String message) {
            super(-33, "CL_INVALID_DEVICE", message);
        }
    }

    /** {@code CL_INVALID_CONTEXT}. */
    public static final class CLInvalidContextException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidContextException(String message) {
            super(-34, "CL_INVALID_CONTEXT", message);
        }
    }

    /** {@code CL_INVALID_QUEUE_PROPERTIES}. */
    public static final class CLInvalidQueuePropertiesException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidQueuePropertiesException(String message) {
            super(-35, "CL_INVALID_QUEUE_PROPERTIES", message);
        }
    }

    /** {@code CL_INVALID_COMMAND_QUEUE}. */
    public static final class CLInvalidCommandQueueException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidCommandQueueException(String message) {
            super(-36, "CL_INVALID_COMMAND_QUEUE", message);
        }
    }

    /** {@code CL_INVALID_HOST_PTR}. */
    public static final class CLInvalidHostPtrException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidHostPtrException(String message) {
            super(-37, "CL_INVALID_HOST_PTR", message);
        }
    }

    /** {@code CL_INVALID_MEM_OBJECT}. */
    public static final class CLInvalidMemObjectException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidMemObjectException(String message) {
            super(-38, "CL_INVALID_MEM_OBJECT", message);
        }
    }

    /** {@code CL_INVALID_IMAGE_FORMAT_DESCRIPTOR}. */
    public static final class CLInvalidImageFormatDescriptorException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidImageFormatDescriptorException(String message) {
            super(-39, "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR", message);
        }
    }

    /** {@code CL_INVALID_IMAGE_SIZE}. */
    public static final class CLInvalidImageSizeException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidImageSizeException(String message) {
            super(-40, "CL_INVALID_IMAGE_SIZE", message);
        }
    }

    /** {@code CL_INVALID_SAMPLER}. */
    public static final class CLInvalidSamplerException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidSamplerException(String message) {
            super(-41, "CL_INVALID_SAMPLER", message);
        }
    }

    /** {@code CL_INVALID_BINARY}. */
    public static final class CLInvalidBinaryException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidBinaryException(String message) {
            super(-42, "CL_INVALID_BINARY", message);
        }
    }

    /** {@code CL_INVALID_BUILD_OPTIONS}. */
    public static final class CLInvalidBuildOptionsException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidBuildOptionsException(String message) {
            super(-43, "CL_INVALID_BUILD_OPTIONS", message);
        }
    }

    /** {@code CL_INVALID_PROGRAM}. */
    public static final class CLInvalidProgramException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidProgramException(String message) {
            super(-44, "CL_INVALID_PROGRAM", message);
        }
    }

    /** {@code CL_INVALID_PROGRAM_EXECUTABLE}. */
    public static final class CLInvalidProgramExecutableException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidProgramExecutableException(String message) {
            super(-45, "CL_INVALID_PROGRAM_EXECUTABLE", message);
        }
    }

    /** {@code CL_INVALID_KERNEL_NAME}. */
    public static final class CLInvalidKernelNameException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidKernelNameException(String message) {
            super(-46, "CL_INVALID_KERNEL_NAME", message);
        }
    }

    /** {@code CL_INVALID_KERNEL_DEFINITION}. */
    public static final class CLInvalidKernelDefinitionException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidKernelDefinitionException(String message) {
            super(-47, "CL_INVALID_KERNEL_DEFINITION", message);
        }
    }

    /** {@code CL_INVALID_KERNEL}. */
    public static final class CLInvalidKernelException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidKernelException(String message) {
            super(-48, "CL_INVALID_KERNEL", message);
        }
    }

    /** {@code CL_INVALID_ARG_INDEX}. */
    public static final class CLInvalidArgIndexException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidArgIndexException(String message) {
            super(-49, "CL_INVALID_ARG_INDEX", message);
        }
    }

    /** {@code CL_INVALID_ARG_VALUE}. */
    public static final class CLInvalidArgValueException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidArgValueException(String message) {
            super(-50, "CL_INVALID_ARG_VALUE", message);
        }
    }

    /** {@code CL_INVALID_ARG_SIZE}. */
    public static final class CLInvalidArgSizeException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidArgSizeException(String message) {
            super(-51, "CL_INVALID_ARG_SIZE", message);
        }
    }

    /** {@code CL_INVALID_KERNEL_ARGS}. */
    public static final class CLInvalidKernelArgsException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidKernelArgsException(String message) {
            super(-52, "CL_INVALID_KERNEL_ARGS", message);
        }
    }

    /** {@code CL_INVALID_WORK_DIMENSION}. */
    public static final class CLInvalidWorkDimensionException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidWorkDimensionException(String message) {
            super(-53, "CL_INVALID_WORK_DIMENSION", message);
        }
    }

    /** {@code CL_INVALID_WORK_GROUP_SIZE}. */
    public static final class CLInvalidWorkGroupSizeException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidWorkGroupSizeException(String message) {
            super(-54, "CL_INVALID_WORK_GROUP_SIZE", message);
        }
    }

    /** {@code CL_INVALID_WORK_ITEM_SIZE}. */
    public static final class CLInvalidWorkItemSizeException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidWorkItemSizeException(String message) {
            super(-55, "CL_INVALID_WORK_ITEM_SIZE", message);
        }
    }

    /** {@code CL_INVALID_GLOBAL_OFFSET}. */
    public static final class CLInvalidGlobalOffsetException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidGlobalOffsetException(String message) {
            super(-56, "CL_INVALID_GLOBAL_OFFSET", message);
        }
    }

    /** {@code CL_INVALID_EVENT_WAIT_LIST}. */
    public static final class CLInvalidEventWaitListException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidEventWaitListException(String message) {
            super(-57, "CL_INVALID_EVENT_WAIT_LIST", message);
        }
    }

    /** {@code CL_INVALID_EVENT}. */
    public static final class CLInvalidEventException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidEventException(String message) {
            super(-58, "CL_INVALID_EVENT", message);
        }
    }

    /** {@code CL_INVALID_OPERATION}. */
    public static final class CLInvalidOperationException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidOperationException(String message) {
            super(-59, "CL_INVALID_OPERATION", message);
        }
    }

    /** {@code CL_INVALID_GL_OBJECT}. */
    public static final class CLInvalidGLObjectException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidGLObjectException(String message) {
            super(-60, "CL_INVALID_GL_OBJECT", message);
        }
    }

    /** {@code CL_INVALID_BUFFER_SIZE}. */
    public static final class CLInvalidBufferSizeException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidBufferSizeException(String message) {
            super(-61, "CL_INVALID_BUFFER_SIZE", message);
        }
    }

    /** {@code CL_INVALID_MIP_LEVEL}. */
    public static final class CLInvalidMipLevelException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidMipLevelException(String message) {
            super(-62, "CL_INVALID_MIP_LEVEL", message);
        }
    }

    /** {@code CL_INVALID_GLOBAL_WORK_SIZE}. */
    public static final class CLInvalidGlobalWorkSizeException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidGlobalWorkSizeException(String message) {
            super(-63, "CL_INVALID_GLOBAL_WORK_SIZE", message);
        }
    }

    /** {@code CL_INVALID_PROPERTY}. */
    public static final class CLInvalidPropertyException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidPropertyException(String message) {
            super(-64, "CL_INVALID_PROPERTY", message);
        }
    }

    /** {@code CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR}. */
    public static final class CLInvalidGLSharegroupReferenceKhrException extends CLException {
        private static final long serialVersionUID = 1;

        public CLInvalidGLSharegroupReferenceKhrException(String message) {
            super(-1000, "CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR", message);
        }
    }

    /** {@code CL_PLATFORM_NOT_FOUND_KHR}. */
    public static final class CLPlatformNotFoundKhrException extends CLException {
        private static final long serialVersionUID = 1;

        public CLPlatformNotFoundKhrException(String message) {
            super(-1001, "CL_PLATFORM_NOT_FOUND_KHR", message);
        }
    }
}
