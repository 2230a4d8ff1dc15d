package org.ferrocl.lowlevel;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Times calls of a stock JOCL jar on JogAmp's native and on ours, given a class path for each. Both run in this JVM and
 * take turns, so that they meet the same driver and the same noise.
 */
public final class CallCost {
    private static final int WARM_UP_ROUNDS = 100;
    private static final int ROUNDS = 201;

    private CallCost() {}

    public static void main(String[] classPaths) throws Exception {
        Map<String, LongSupplier> stock = calls(classPaths[0]);
        Map<String, LongSupplier> ours = calls(classPaths[1]);
        LoadedNatives.print();
        System.out.printf("%-38s %10s %10s %7s%n", "median ns per call", "JogAmp", "FerroCL", "ratio");
        stock.forEach((name, batch) -> compare(name, batch, ours.get(name)));
    }

    private static void compare(String name, LongSupplier stock, LongSupplier ours) {
        LongSupplier[] batches = {stock, ours};
        long[][] times = new long[2][ROUNDS];
        for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
            for (int turn = 0; turn < 2; turn++) {
                int side = (round + turn) & 1;
                times[side][Math.max(round, 0)] = batches[side].getAsLong();
            }
        }
        double before = perCall(times[0]);
        double after = perCall(times[1]);
        System.out.printf("%-38s %10.1f %10.1f %7.2f%n", name, before, after, after / before);
    }

    private static double perCall(long[] batchTimes) {
        Arrays.sort(batchTimes);
        return (double) batchTimes[ROUNDS / 2] / Calls.BATCH;
    }

    @SuppressWarnings("unchecked") // The class is Calls, from another loader.
    private static Map<String, LongSupplier> calls(String classPath) throws IOException, ReflectiveOperationException {
        List<URL> urls = new ArrayList<>();
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            urls.add(new File(entry).toURI().toURL());
        }
        ClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        Object calls =
                loader.loadClass("org.ferrocl.lowlevel.Calls").getConstructor().newInstance();
        return ((Supplier<Map<String, LongSupplier>>) calls).get();
    }
}
