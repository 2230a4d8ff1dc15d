package org.ferrocl.bench.report;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.ferrocl.bench.run.Case;
import org.ferrocl.bench.run.Contender;
import org.ferrocl.bench.run.Group;
import org.ferrocl.bench.work.Work;

/** Bandwidth against size as SVG, with writes and reads side by side. */
public final class Chart {
    private record Series(Contender contender, String label, String stroke) {}

    private static final List<Series> SERIES = List.of(
            new Series(
                    Contender.C_PINNED,
                    "C, pinned memory",
                    "stroke='#57606a' stroke-width='1.5' stroke-dasharray='5 4'"),
            new Series(Contender.JOCL, "JOCL 2.6.0", "stroke='#0969da' stroke-width='2.5'"),
            new Series(Contender.FERROCL_JOCL, "FerroCL, same program", "stroke='#d1490b' stroke-width='2.5'"));

    private static final int WIDTH = 860;
    private static final int HEIGHT = 380;
    private static final int TOP = 70;
    private static final int BOTTOM = 320;
    private static final int LEFT = 50;
    private static final int PANEL = 360;
    private static final int GAP = 60;

    /** The axis runs from 64 bytes to 1 GiB, in powers of two. */
    private static final int LEAST_POWER = 6;

    private static final int MOST_POWER = 30;

    private final StringBuilder svg = new StringBuilder();
    private final List<Row> rows;
    private final int step;
    private final int ceiling;

    private Chart(List<Row> rows) {
        this.rows = rows;
        double most = rows.stream()
                .flatMapToDouble(row -> row.results().values().stream()
                        .mapToDouble(it -> row.measured().gigabytesPerSecond(it.nanos())))
                .max()
                .orElseThrow(() -> new IllegalArgumentException("The results do not hold the group \"sizes\""));
        step = most > 20 ? 10 : 2;
        ceiling = (int) Math.ceil(most / step) * step;
    }

    public static String of(List<Row> rows) {
        return new Chart(rows.stream().filter(row -> row.group() == Group.SIZES).toList()).draw();
    }

    private String draw() {
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' font-size='13' fill='#1f2328'>",
                WIDTH, HEIGHT);
        add("<title>Bandwidth of blocking transfers against their size</title>");
        add("<rect width='%d' height='%d' rx='6' fill='#fff'/>", WIDTH, HEIGHT);
        int x = LEFT;
        for (int i = SERIES.size() - 1; i >= 0; i--) {
            Series series = SERIES.get(i);
            add("<path d='M%d 22h28' %s/><text x='%d' y='26'>%s</text>", x, series.stroke, x + 34, series.label);
            x += 70 + 7 * series.label.length();
        }
        panel(Work.WRITE, "putWriteBuffer, GB/s", LEFT);
        panel(Work.READ, "putReadBuffer, GB/s", LEFT + PANEL + GAP);
        String machine = rows.get(0).machine().replace("&", "&amp;").replace("<", "&lt;");
        add("<text x='%d' y='%d' font-size='11' fill='#57606a'>%s</text>", LEFT, HEIGHT - 14, machine);
        add("</svg>");
        return svg.toString();
    }

    private void panel(Work work, String title, int left) {
        add("<text x='%d' y='%d' font-weight='bold'>%s</text>", left, TOP - 12, title);
        for (int rate = 0; rate <= ceiling; rate += step) {
            add("<path d='M%d %.1fh%d' stroke='#d8dee4'/>", left, y(rate), PANEL);
            add("<text x='%d' y='%.1f' text-anchor='end'>%d</text>", left - 8, y(rate) + 4, rate);
        }
        for (int power = LEAST_POWER; power <= MOST_POWER; power += 4) {
            add(
                    "<text x='%.1f' y='%d' text-anchor='middle' font-size='11'>%s</text>",
                    left + x(1 << power), BOTTOM + 18, Case.sizeName(1 << power));
        }
        for (Series series : SERIES) {
            String points = rows.stream()
                    .filter(row ->
                            row.measured().work() == work && row.results().containsKey(series.contender))
                    .map(row -> point(row.measured(), row.results().get(series.contender), left))
                    .collect(Collectors.joining(" "));
            add("<polyline points='%s' fill='none' stroke-linejoin='round' %s/>", points, series.stroke);
        }
    }

    private String point(Case measured, Measurement result, int left) {
        return String.format(
                Locale.ROOT, "%.1f,%.1f", left + x(measured.size()), y(measured.gigabytesPerSecond(result.nanos())));
    }

    private static double x(int size) {
        return PANEL * (Math.log(size) / Math.log(2) - LEAST_POWER) / (MOST_POWER - LEAST_POWER);
    }

    private double y(double rate) {
        return BOTTOM - (BOTTOM - TOP) * rate / ceiling;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
