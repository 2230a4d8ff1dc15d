package org.ferrocl.lwjgl;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ferrocl.testing.DriverCall;
import org.ferrocl.testing.TestDriver;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.lwjgl.BufferUtils;
import org.lwjgl.MemoryUtil;
import org.lwjgl.opencl.CLMem;

/** Calls each {@code ncl} native with arguments that all differ, and looks at what reaches the driver. */
class ArgumentOrderTest extends OnRig {
    /**
     * The C parameters that a native builds from what Java passes. The tests that run real programs show that those are
     * right.
     */
    private static final Map<String, Set<String>> BUILT = Map.of(
            "clCreateProgramWithSource", Set.of("strings", "lengths"),
            "clCreateProgramWithBinary", Set.of("devices", "lengths", "binaries"),
            "clEnqueueMapImage", Set.of("row_pitch", "slice_pitch"),
            "clCompileProgram", Set.of("header_names"),
            "clEnqueueNativeKernel", Set.of("user_func", "args", "args_size", "mem_objects", "args_mem_loc"));

    /** The natives that take other parameters than C does. {@link ProgramTest} and {@link CallbackTest} call them. */
    private static final Set<String> RESHAPED =
            Set.of("nclGetProgramInfo2", "nclGetProgramInfo3", "nclSetPrintfCallback");

    /** These are the backend's own. */
    private static final Set<String> LISTENER = Set.of("pfn_notify", "user_data");

    private static final int SPACING = 1024;

    private final ByteBuffer zeros = BufferUtils.createByteBuffer(32 * SPACING);

    static Stream<Named<Method>> natives() {
        return StockNatives.ALL.stream()
                .filter(method -> method.getName().startsWith("ncl") && !RESHAPED.contains(method.getName()))
                .map(method -> Named.of(method.getName(), method));
    }

    @ParameterizedTest
    @MethodSource("natives")
    void argumentsArriveInOrder(Method method) throws Throwable {
        String function = function(method);
        Class<?>[] types = method.getParameterTypes();
        Object[] arguments = IntStream.range(0, types.length)
                .mapToObj(at -> argument(types[at], at))
                .toArray();
        arguments[types.length - 1] = StockNatives.functionAddress(function);
        adapt(method.getName(), arguments);
        boolean isLogger = function.startsWith("clLogMessages");
        if (!isLogger) {
            TestDriver.swallow(function, "clGetImageInfo", "clGetMemObjectInfo");
        }
        TestDriver.record();

        StockNatives.call(method.getName(), arguments);

        List<DriverCall> calls = TestDriver.recorded(isLogger ? "clLogMessagesAPPLE" : function);
        List<DriverCall.Argument> arrived = calls.get(calls.size() - 1).arguments();
        Set<String> built = BUILT.getOrDefault(function, Set.of());
        // The native kernel's last C list has no Java parameter.
        int shift = 0;
        for (int at = 0; at < arrived.size(); at++) {
            DriverCall.Argument argument = arrived.get(at);
            if (argument.name().equals("args_mem_loc")) {
                shift = 1;
            } else if (!built.contains(argument.name()) && (isLogger || !LISTENER.contains(argument.name()))) {
                assertEquals(((Number) arguments[at - shift]).longValue(), argument.value(), argument.name());
            }
        }
    }

    private static String function(Method method) {
        return method.getName().substring(1).replaceFirst("(\\d|Multi)$", "");
    }

    /** An int is a small count. A long serves as an array of zeros and, being odd, as a made-up handle. */
    private Object argument(Class<?> type, int position) {
        if (type == int.class) {
            // The third may be a cl_bool.
            return position == 2 ? 1 : position + 2;
        } else if (type == long.class) {
            return MemoryUtil.getAddress(zeros) + (long) position * SPACING + 1;
        } else if (type == ByteBuffer[].class) {
            return Stream.generate(() -> zeros).limit(16).toArray(ByteBuffer[]::new);
        }
        return Stream.generate(() -> rig.buffer(0)).limit(6).toArray(CLMem[]::new);
    }

    /** Replaces the arguments that a native must be able to follow. */
    private static void adapt(String name, Object[] arguments) throws Throwable {
        switch (name) {
            case "nclEnqueueMapBuffer" -> {
                arguments[5] = 99L;
                arguments[10] = 99L;
            }
            case "nclCreateProgramWithSource", "nclCreateProgramWithBinary" -> arguments[1] = 1;
            case "nclSetEventCallback", "nclSetMemObjectDestructorCallback", "nclSetMemObjectDestructorAPPLE" ->
                arguments[arguments.length - 2] =
                        StockNatives.call("ncreateGlobalRef", "a listener that is never called");
            default -> {}
        }
    }
}
