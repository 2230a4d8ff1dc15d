package org.ferrocl.bench.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.ferrocl.bench.run.Contender;
import org.ferrocl.bench.run.Driver;

/** Results as Markdown: a table for each machine and group. */
public final class Tables {
    private Tables() {}

    public static String of(List<Row> rows) {
        StringBuilder text = new StringBuilder();
        for (List<Row> table : rows.stream()
                .collect(groupingBy(row -> List.of(row.machine(), row.group()), LinkedHashMap::new, toList()))
                .values()) {
            Row first = table.get(0);
            String unit = first.group().isBandwidth ? "GB/s" : "Time for one operation";
            text.append("\n### %s\n\n%s on %s. In brackets: speed against the stock library.\n\n"
                    .formatted(first.group().title, unit, first.machine()));
            text.append(table(table, Tables::cost));
            if (first.driver() == Driver.IDLE) {
                text.append("\nBytes allocated for one operation:\n\n");
                text.append(table(
                        table,
                        (row, contender) -> Long.toString(
                                Math.round(row.results().get(contender).bytes()))));
            }
        }
        return text.toString();
    }

    private static String table(List<Row> rows, BiFunction<Row, Contender, String> cell) {
        List<Contender> columns = rows.stream()
                .flatMap(row -> row.results().keySet().stream())
                .distinct()
                .sorted()
                .toList();
        List<List<String>> lines = new ArrayList<>();
        lines.add(line("", columns.stream().map(contender -> contender.title)));
        for (Row row : rows) {
            lines.add(line(
                    row.measured().title(),
                    columns.stream().map(it -> row.results().containsKey(it) ? cell.apply(row, it) : "")));
        }
        return markdown(lines);
    }

    private static List<String> line(String title, Stream<String> cells) {
        return Stream.concat(Stream.of(title), cells).toList();
    }

    private static String cost(Row row, Contender contender) {
        double nanos = row.results().get(contender).nanos();
        String cost = row.group().isBandwidth ? rounded(row.measured().gigabytesPerSecond(nanos)) : time(nanos);
        return row.speed(contender, Stream.ofNullable(contender.replaced()).toList()).stream()
                .mapToObj(speed -> cost + " (" + times(speed) + ")")
                .findFirst()
                .orElse(cost);
    }

    private static String time(double nanos) {
        return nanos < 999.5
                ? rounded(nanos) + " ns"
                : nanos < 999_500 ? rounded(nanos / 1e3) + " µs" : rounded(nanos / 1e6) + " ms";
    }

    static String times(double speed) {
        return significant(speed, speed < 1 ? 2 : 3) + "×";
    }

    private static String rounded(double value) {
        return significant(value, 3);
    }

    private static String significant(double value, int digits) {
        return new BigDecimal(value).round(new MathContext(digits)).toPlainString();
    }

    /** The first line is the heading. Columns are padded, for a terminal, and all but the first align right. */
    static String markdown(List<List<String>> lines) {
        int[] widths = new int[lines.get(0).size()];
        for (List<String> line : lines) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], line.get(i).length());
            }
        }
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < lines.size(); at++) {
            for (int i = 0; i < widths.length; i++) {
                String cell = lines.get(at).get(i);
                String padding = " ".repeat(widths[i] - cell.length());
                text.append("| ")
                        .append(i == 0 ? cell + padding : padding + cell)
                        .append(' ');
            }
            text.append("|\n");
            if (at == 0) {
                for (int i = 0; i < widths.length; i++) {
                    text.append('|').append("-".repeat(widths[i] + 1)).append(i == 0 ? '-' : ':');
                }
                text.append("|\n");
            }
        }
        return text.toString();
    }
}
