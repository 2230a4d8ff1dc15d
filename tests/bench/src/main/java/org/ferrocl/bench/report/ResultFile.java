package org.ferrocl.bench.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ferrocl.bench.run.Case;
import org.ferrocl.bench.run.Contender;
import org.ferrocl.bench.run.Driver;
import org.ferrocl.bench.run.Group;
import org.ferrocl.bench.work.Work;

/** Results as tab-separated values, a measurement to a line. */
public final class ResultFile {
    private static final String HEADER = line(
            "machine",
            "driver",
            "group",
            "work",
            "size",
            "threads",
            "contender",
            "nanos",
            "spread",
            "iterations",
            "bytes");

    private ResultFile() {}

    public static void write(Path file, List<Row> rows) throws IOException {
        List<String> lines = new ArrayList<>(List.of(HEADER));
        for (Row row : rows) {
            Case it = row.measured();
            String key = line(row.machine(), row.driver(), row.group(), it.work(), it.size(), it.threads());
            row.results()
                    .forEach((contender, result) -> lines.add(line(
                            key, contender, result.nanos(), result.spread(), result.iterations(), result.bytes())));
        }
        Files.write(file, lines);
    }

    public static List<Row> read(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        if (lines.isEmpty() || !lines.get(0).equals(HEADER)) {
            throw new IllegalArgumentException(file + " was not written by --out");
        }
        Map<List<String>, Row> rows = new LinkedHashMap<>();
        for (int i = 1; i < lines.size(); i++) {
            List<String> fields = List.of(lines.get(i).split("\t", -1));
            try {
                rows.computeIfAbsent(fields.subList(0, 6), ResultFile::row)
                        .results()
                        .put(Contender.valueOf(fields.get(6)), measurement(fields.subList(7, 11)));
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                throw new IllegalArgumentException("Line " + (i + 1) + " of " + file + " is no measurement", e);
            }
        }
        return List.copyOf(rows.values());
    }

    private static Row row(List<String> fields) {
        Case measured =
                new Case(Work.valueOf(fields.get(3)), Integer.parseInt(fields.get(4)), Integer.parseInt(fields.get(5)));
        return new Row(
                fields.get(0),
                Driver.valueOf(fields.get(1)),
                Group.valueOf(fields.get(2)),
                measured,
                new EnumMap<>(Contender.class));
    }

    private static Measurement measurement(List<String> fields) {
        double[] numbers = fields.stream().mapToDouble(Double::parseDouble).toArray();
        return new Measurement(numbers[0], numbers[1], (int) numbers[2], numbers[3]);
    }

    private static String line(Object... fields) {
        return Stream.of(fields).map(String::valueOf).collect(Collectors.joining("\t"));
    }
}
