package org.ferrocl.lwjgl;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/**
 * Times calls on the real driver through both natives. Each has a class loader of its own in this one process, and they
 * take turns, so that both meet the same machine.
 */
final class CallCost {
    private static final int ROUNDS = 201;
    private static final long NANOS_PER_ROUND = 2_000_000;

    private CallCost() {}

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        Map<String, IntConsumer> stock = callsOn(Natives.STOCK);
        Map<String, IntConsumer> ours = callsOn(Natives.OURS);
        System.out.printf("%-40s %10s %10s %8s%n", "Median ns per call", "stock", "FerroCL", "ratio");
        stock.forEach((name, call) -> compare(name, call, ours.get(name)));
    }

    private static void compare(String name, IntConsumer stock, IntConsumer ours) {
        int times = 16;
        double[][] nanos = new double[3][ROUNDS];
        for (int round = -ROUNDS; round < ROUNDS; round++) {
            boolean stockFirst = round % 2 == 0;
            double first = time(stockFirst ? stock : ours, times);
            double second = time(stockFirst ? ours : stock, times);
            if (round < 0) {
                times = (int) Math.max(16, NANOS_PER_ROUND / Math.min(first, second));
            } else {
                nanos[0][round] = stockFirst ? first : second;
                nanos[1][round] = stockFirst ? second : first;
                nanos[2][round] = nanos[1][round] / nanos[0][round];
            }
        }
        System.out.printf("%-40s %10.1f %10.1f %8.2f%n", name, median(nanos[0]), median(nanos[1]), median(nanos[2]));
    }

    private static double time(IntConsumer call, int times) {
        long start = System.nanoTime();
        call.accept(times);
        return (double) (System.nanoTime() - start) / times;
    }

    private static double median(double[] values) {
        Arrays.sort(values);
        return values[values.length / 2];
    }

    @SuppressWarnings("unchecked") // The class is Calls, of another loader.
    private static Map<String, IntConsumer> callsOn(Natives natives) throws IOException, ReflectiveOperationException {
        List<URL> path = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            path.add(Path.of(entry).toUri().toURL());
        }
        System.setProperty("org.lwjgl.librarypath", natives.file().getParent().toString());
        ClassLoader loader = new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        Object calls = loader.loadClass(Calls.class.getName()).getConstructor().newInstance();
        return ((Supplier<Map<String, IntConsumer>>) calls).get();
    }
}
