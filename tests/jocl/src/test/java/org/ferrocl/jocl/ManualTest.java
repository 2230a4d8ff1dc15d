package org.ferrocl.jocl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.jogamp.opencl.CLCommandQueue;
import com.jogamp.opencl.CLContext;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs the manual's examples. Each must print what its {@code // prints} comments say. */
class ManualTest extends OnDevice {
    private static final String IMPORTS =
            "import com.jogamp.opencl.*; import java.nio.*; import java.util.*; import java.util.concurrent.*; import org.ferrocl.*;";

    @TestFactory
    Stream<DynamicTest> examples(@TempDir Path folder) throws Exception {
        Path docs = Path.of(System.getProperty("ferrocl.test.root"), "docs");
        List<String> examples = groups(
                "(?s)```java\n(.*?)```",
                Files.readString(docs.resolve("jocl.md")) + Files.readString(docs.resolve("extensions.md")));
        StringBuilder source = new StringBuilder(IMPORTS + " public class Manual {");
        for (int i = 0; i < examples.size(); i++) {
            String given = examples.get(i).contains("CLContext.create")
                    ? "CLContext a, CLCommandQueue b"
                    : "CLContext context, CLCommandQueue queue";
            source.append("public static void example%d(%s, java.io.PrintStream console) throws Exception {\n%s}\n"
                    .formatted(i, given, examples.get(i).replace("System.out", "console")));
        }
        Path file = Files.writeString(folder.resolve("Manual.java"), source + "}");
        assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", file.toString()));
        URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
        Class<?> manual = loader.loadClass("Manual");
        return IntStream.range(0, examples.size())
                .mapToObj(i -> DynamicTest.dynamicTest("example " + i, () -> check(manual, i, examples.get(i))));
    }

    private void check(Class<?> manual, int index, String example) throws ReflectiveOperationException {
        assumeTrue(!example.contains("3L << 30") || device.getMaxMemAllocSize() >= 3L << 30, "the device allows 3 GiB");
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (CLContext fresh = CLContext.create()) {
            manual.getMethod("example" + index, CLContext.class, CLCommandQueue.class, PrintStream.class)
                    .invoke(
                            null,
                            fresh,
                            fresh.getMaxFlopsDevice().createCommandQueue(),
                            new PrintStream(printed, true, UTF_8));
        }
        List<String> promised = groups("// prints (.*)", example);
        assertFalse(promised.isEmpty());
        assertEquals(promised, printed.toString(UTF_8).lines().toList());
    }

    private static List<String> groups(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
