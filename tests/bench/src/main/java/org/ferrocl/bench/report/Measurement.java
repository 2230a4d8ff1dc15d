package org.ferrocl.bench.report;

import java.util.Arrays;
import java.util.List;

/**
 * What one operation costs one contender.
 *
 * @param nanos the median of the iterations
 * @param spread the distance between their quartiles, as a part of the median
 * @param bytes the least that an iteration allocated on the heap
 */
public record Measurement(double nanos, double spread, int iterations, double bytes) {
    /** Each trial holds the bytes, and then its iterations' times. */
    public static Measurement of(List<double[]> trials) {
        double[] times = trials.stream()
                .flatMapToDouble(trial -> Arrays.stream(trial).skip(1))
                .sorted()
                .toArray();
        int last = times.length - 1;
        double median = (times[last / 2] + times[last - last / 2]) / 2;
        double bytes = trials.stream().mapToDouble(trial -> trial[0]).min().orElseThrow();
        return new Measurement(median, (times[last - last / 4] - times[last / 4]) / median, times.length, bytes);
    }
}
