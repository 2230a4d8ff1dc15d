package org.ferrocl.jocl;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.jogamp.opencl.CLCommandQueue;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Fails when a command of the queue is called by none of the tests that check what commands do. */
class EveryCommandIsTestedTest {
    @Test
    void noneIsLeftOut() {
        StringWriter listing = new StringWriter();
        PrintWriter out = new PrintWriter(listing);
        for (Class<?> test : List.of(
                BufferCommandsTest.class,
                ImageCommandsTest.class,
                LaunchCommandsTest.class,
                ArrayTransfersTest.class,
                GlSharingTest.Program.class)) {
            String path = System.getProperty("java.class.path");
            assertEquals(
                    0,
                    ToolProvider.findFirst("javap")
                            .orElseThrow()
                            .run(out, out, "-c", "-p", "-cp", path, test.getName()));
        }
        String calls = listing.toString();
        List<String> missing = Stream.of(CLCommandQueue.class.getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()) && !method.isSynthetic())
                .filter(method -> !Set.of("equals", "hashCode").contains(method.getName()))
                .map(method -> "CLCommandQueue." + method.getName() + ":"
                        + MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                                .toMethodDescriptorString())
                .filter(call -> !calls.contains(call))
                .toList();
        assertEquals(List.of(), missing);
    }
}
