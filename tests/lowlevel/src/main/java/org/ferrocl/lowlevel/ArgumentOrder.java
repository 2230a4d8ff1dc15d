package org.ferrocl.lowlevel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import com.jogamp.common.nio.PointerBuffer;
import com.jogamp.opencl.llb.CL;
import com.jogamp.opencl.llb.impl.CLImageFormatImpl;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.ferrocl.testing.DriverCall;
import org.ferrocl.testing.DriverCall.Argument;
import org.ferrocl.testing.TestDriver;

/**
 * Calls every method of the named implementations with a different value for each parameter, and compares what the
 * test driver gets. It knows only that JOCL's parameters follow C's, and nothing of the table of entry points.
 */
public final class ArgumentOrder {
    private static final Set<String> TAKE_A_PLATFORM = Set.of(
            "clGetPlatformInfo",
            "clGetDeviceIDs",
            "clUnloadPlatformCompiler",
            "clGetExtensionFunctionAddressForPlatform");

    /** Pointers for which the driver may get the native's own. {@link ProgramChecks} and {@link MappingChecks} test them. */
    private static final Set<String> REPLACED = Set.of("lengths", "row_pitch", "slice_pitch");

    private static final int ROOM = 1 << 16;

    /** The made-up value of each first parameter. */
    private static final long QUEUE = 2;

    private final List<Object> arguments = new ArrayList<>();

    /** One for each parameter of the C function. */
    private final List<Consumer<Argument>> expected = new ArrayList<>();

    private ArgumentOrder() {}

    public static void main(String[] implementations) throws Exception {
        TestDriver.poseWithEveryExtension();
        TestDriver.poseWithGlSharing();
        try (Rig rig = new Rig() {}) {
            for (String implementation : implementations) {
                CL cl = Rig.binding(implementation);
                int checked = 0;
                for (Method method : cl.getClass().getMethods()) {
                    if (method.getName().startsWith("cl") && !method.getName().endsWith("Impl")) {
                        try {
                            new ArgumentOrder().check(cl, method, rig.platform);
                            checked++;
                        } catch (ReflectiveOperationException | AssertionError e) {
                            System.out.println("failed " + method + ": " + e + ", " + e.getCause());
                        }
                    }
                }
                System.out.println(implementation + " passed " + checked);
            }
            TestDriver.reset();
        }
    }

    private void check(CL cl, Method method, long platform) throws ReflectiveOperationException {
        String name = method.getName();
        Class<?>[] types = method.getParameterTypes();
        while (arguments.size() < types.length) {
            int at = arguments.size();
            if (at == 0 && TAKE_A_PLATFORM.contains(name)) {
                pass(platform, platform);
            } else if (at == 1 && name.equals("clCreateContext")) {
                // The count of devices is the rest of their buffer.
                expected.add(value(ROOM / Long.BYTES - 1));
                add(types[at], 2);
            } else {
                add(types[at], 2 * (at + 1));
            }
        }

        // Ends what the library keeps of the last command, whose clean-up would be recorded too.
        cl.clFinish(QUEUE);
        cl.clReleaseCommandQueue(QUEUE);

        TestDriver.reset();
        TestDriver.swallow(name);
        TestDriver.record();
        method.invoke(cl, arguments.toArray());
        List<DriverCall> calls = TestDriver.recorded(name);
        assertEquals(1, calls.size());
        List<Argument> got = calls.get(0).arguments();
        assertEquals(expected.size(), got.size());
        for (int i = 0; i < got.size(); i++) {
            expected.get(i).accept(got.get(i));
        }
    }

    private void add(Class<?> type, int number) throws ReflectiveOperationException {
        if (type == int.class) {
            pass(number, number);
        } else if (type == long.class) {
            pass((long) number, number);
        } else if (type == String.class) {
            arguments.add("text" + number);
            expected.add(got -> assertEquals("text" + number, text(got)));
        } else if (type == String[].class) {
            arguments.add("a ".repeat(number).split(" ", -1));
            expected.add(ArgumentOrder::notNull);
        } else if (type.isArray()) {
            // The driver gets a copy of an array.
            arguments.addAll(List.of(Array.newInstance(type.getComponentType(), 64), 1));
            expected.add(ArgumentOrder::notNull);
        } else if (type.isInterface()) {
            arguments.add(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (p, m, a) -> null));
            expected.addAll(List.of(ArgumentOrder::notNull, ArgumentOrder::notNull));
        } else if (type.getSimpleName().startsWith("CLImage")) {
            ByteBuffer memory = Rig.bytes(ROOM);
            if (type == CLImageFormatImpl.class) {
                memory.put(0, Rig.rgba().getBuffer(), 0, CLImageFormatImpl.size());
            }
            pass(type.getMethod("create", ByteBuffer.class).invoke(null, memory), address(memory));
        } else {
            addBuffer(type, number);
        }
    }

    /** A buffer at position 1, whose first word from there is the number. */
    private void addBuffer(Class<?> type, int number) {
        ByteBuffer memory = Rig.bytes(ROOM);
        int size = type == IntBuffer.class ? 4 : type == LongBuffer.class || type == PointerBuffer.class ? 8 : 1;
        memory.putLong(size, number);
        long address = address(memory) + size;
        arguments.add(
                type == PointerBuffer.class
                        ? PointerBuffer.wrap(memory).position(1)
                        : (size == 8 ? memory.asLongBuffer() : size == 4 ? memory.asIntBuffer() : (Buffer) memory)
                                .position(1));
        expected.add(got -> {
            if (got.name().equals("svm_pointer")) {
                // Memory is freed by its start, wherever the buffer's position is.
                assertEquals(address - size, got.value());
            } else if (got.value() != address && !REPLACED.contains(got.name())) {
                // What ends in a zero reaches the driver as a copy.
                assertEquals(String.valueOf((char) number), text(got).replace("\0", ""), got.name());
            }
        });
    }

    private void pass(Object argument, long value) {
        arguments.add(argument);
        expected.add(value(value));
    }

    private static Consumer<Argument> value(long value) {
        // Any true value may reach the driver as CL_TRUE.
        return got -> assertEquals(
                got.name().equals("blocking") && got.value() == CL.CL_TRUE ? CL.CL_TRUE : value,
                got.value(),
                got.name());
    }

    private static void notNull(Argument got) {
        assertNotEquals(0, got.value(), got.name());
    }

    private static String text(Argument got) {
        return got.pointee() == null ? "" : new String(HexFormat.of().parseHex(got.pointee()), StandardCharsets.UTF_8);
    }

    private static long address(ByteBuffer memory) {
        return PointerBuffer.allocateDirect(1).referenceBuffer(0, memory).get(0);
    }
}
