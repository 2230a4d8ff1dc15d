package org.ferrocl.safety;

import static org.ferrocl.safety.Bytes.noise;
import static org.ferrocl.safety.Route.PAGE;
import static org.ferrocl.safety.Route.RGBA;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import com.jogamp.opencl.CLImageFormat;
import com.jogamp.opencl.CLImageFormat.ChannelOrder;
import com.jogamp.opencl.CLImageFormat.ChannelType;
import com.jogamp.opencl.CLMemory;
import com.jogamp.opencl.CLMemory.Mem;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ferrocl.testing.Fork;
import org.junit.jupiter.api.Test;

/** Calls every memory command and factory with seeded odd arguments. Each call works or throws. */
class OddArgumentsTest extends OnDevice {
    private static final long[] SMALL = {0, 0, 0, 0, 1, 1, 2, 4, 8, 16};
    private static final long[] ODD = {
        -1,
        3,
        17,
        32,
        33,
        64,
        128,
        1024,
        PAGE - 1,
        PAGE,
        PAGE + 1,
        1 << 16,
        1 << 30,
        Integer.MAX_VALUE,
        Integer.MIN_VALUE,
        1L << 32,
        1L << 62,
        Long.MAX_VALUE,
        Long.MIN_VALUE,
        -PAGE
    };

    private static final int CALLS = 15_000;
    private static final int MOST_CRASHES = 8;

    private final Random random = new Random();

    /** Every host buffer is a part of the middle page. */
    private final ByteBuffer around = noise(3 * PAGE);

    private final List<Object> objects = new ArrayList<>();

    /** After a crash, a new JVM goes on with the next call, so that one run names several. */
    @Test
    void noCallCrashesOrWritesOutsideItsHostBuffer() {
        List<String> crashes = new ArrayList<>();
        for (int first = 0; first < CALLS && crashes.size() < MOST_CRASHES; ) {
            Fork.Result result =
                    Fork.of(OddArgumentsTest.class, Integer.toString(first)).run();
            if (result.exitCode() == 0) {
                break;
            }
            String end = result.output().substring(result.output().lastIndexOf("\ncall ") + 1);
            assertTrue(end.startsWith("call "), end);
            crashes.add(end.lines().limit(10).collect(Collectors.joining("\n")));
            first = Integer.parseInt(end.split("[ :]", 3)[1]) + 1;
        }
        assertTrue(crashes.isEmpty(), () -> String.join("\n\n", crashes));
    }

    public static void main(String[] args) throws IllegalAccessException {
        new OddArgumentsTest().callFrom(Integer.parseInt(args[0]));
    }

    private void callFrom(int first) throws IllegalAccessException {
        for (int size : new int[] {64, PAGE}) {
            ByteBuffer host = around.slice(2 * PAGE - size, size);
            objects.addAll(List.of(
                    host, host.asFloatBuffer(), ByteBuffer.allocate(size).asIntBuffer()));
            objects.addAll(List.of(new byte[size], new long[size / Long.BYTES]));
            Stream.of(Route.values())
                    .forEach(route -> objects.add(route.create(context, PAGE).cloneWith(host)));
        }
        objects.addAll(List.of(RGBA, new CLImageFormat(ChannelOrder.R, ChannelType.FLOAT), true, false));
        objects.addAll(List.of(CLMemory.Map.values()));
        Stream.of(Mem.values()).forEach(flag -> objects.add(new Mem[] {flag}));

        List<Method> commands = methods(CLCommandQueue.class, "put(Write|Read|Copy|Map|Unmap|Fill).*");
        List<Method> factories = methods(CLContext.class, "create(Image.d|Buffer)");
        int worked = 0;
        for (int i = first; i < CALLS; i++) {
            random.setSeed(new SplittableRandom(i).nextLong());
            System.out.print("\ncall " + i + ": ");
            worked += (i % 8 == 0 ? works(context, pick(factories)) : works(queue, pick(commands))) ? 1 : 0;
            if (i % 100 == 0) {
                queue.finish();
            }
        }
        queue.finish();

        assertTrue(first > 0 || (worked > CALLS / 10 && worked < CALLS * 9 / 10), worked + " calls worked");
        assertEquals(noise(3 * PAGE).put(PAGE, around, PAGE, PAGE), around);
    }

    private static List<Method> methods(Class<?> type, String names) {
        return Stream.of(type.getMethods())
                .filter(method -> method.getName().matches(names))
                .sorted(Comparator.comparing(Method::toString))
                .toList();
    }

    private boolean works(Object target, Method method) throws IllegalAccessException {
        Object[] arguments =
                Stream.of(method.getParameterTypes()).map(this::argument).toArray();
        System.out.println(method.getName() + Arrays.toString(arguments));
        try {
            Object result = method.invoke(target, arguments);
            if (result instanceof CLMemory<?> made) {
                made.release();
            } else if (result instanceof ByteBuffer mapping) {
                queue.finish();
                if (mapping.hasRemaining()) {
                    mapping.put(0, mapping.get(mapping.capacity() - 1));
                }
                queue.putUnmapMemory((CLMemory<?>) arguments[0], mapping);
            }
            return true;
        } catch (InvocationTargetException e) {
            assertInstanceOf(RuntimeException.class, e.getCause(), () -> method + Arrays.toString(arguments));
            return false;
        }
    }

    private Object argument(Class<?> type) {
        if (type == int.class || type == long.class) {
            long[] numbers = random.nextInt(5) == 0 ? ODD : SMALL;
            long number = numbers[random.nextInt(numbers.length)];
            return type == int.class ? (Object) (int) number : (Object) number;
        }
        List<Object> fitting = objects.stream()
                .filter((type == boolean.class ? Boolean.class : type)::isInstance)
                .toList();
        return fitting.isEmpty() ? null : pick(fitting);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
