package org.ferrocl.lwjgl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.lang.reflect.Method;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExportsTest {
    @Test
    void everyNativeThatAnOpenCLProgramNeedsIsExported() throws IOException, InterruptedException {
        Process nm = new ProcessBuilder(
                        "nm", "--dynamic", "--defined-only", Natives.OURS.file().toString())
                .start();
        List<String> exports = nm.inputReader(UTF_8)
                .lines()
                .map(line -> line.substring(line.lastIndexOf(' ') + 1))
                .toList();
        assertEquals(0, nm.waitFor());

        assertEquals(143, StockNatives.ALL.size());
        assertEquals(
                List.of(),
                StockNatives.ALL.stream()
                        .map(ExportsTest::symbol)
                        .filter(symbol -> !exports.contains(symbol))
                        .toList());
    }

    private static String symbol(Method method) {
        return "Java_" + method.getDeclaringClass().getName().replace('.', '_') + "_" + method.getName();
    }
}
