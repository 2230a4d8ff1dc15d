package org.ferrocl.bench.run;

import org.ferrocl.bench.work.Work;

/** Work at one size, done by that many threads at once, each on a queue of its own. */
public record Case(Work work, int size, int threads) {
    public static final int KIB = 1 << 10;
    public static final int MIB = 1 << 20;
    public static final int GIB = 1 << 30;

    Case(Work work, int size) {
        this(work, size, 1);
    }

    public String title() {
        return work.title
                + (work.passes > 0 ? ", " + sizeName(size) : "")
                + (threads > 1 ? ", " + threads + " threads" : "");
    }

    public double gigabytesPerSecond(double nanos) {
        return (double) size * work.passes * threads / nanos;
    }

    public static String sizeName(int size) {
        int steps = Integer.numberOfTrailingZeros(size) / 10;
        return (size >> (10 * steps)) + " " + new String[] {"B", "KiB", "MiB", "GiB"}[steps];
    }

    /** Roughly how long it takes to measure, with a small case as 1. */
    double weight() {
        return work == Work.START ? 5 : 1 + (double) size * threads * work.passes / (256 * MIB);
    }
}
