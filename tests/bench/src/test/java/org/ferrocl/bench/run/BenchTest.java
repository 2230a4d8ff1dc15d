package org.ferrocl.bench.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ferrocl.bench.report.ResultFile;
import org.ferrocl.bench.report.Row;
import org.ferrocl.bench.work.Work;
import org.ferrocl.testing.Fork;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchTest {
    @TempDir
    Path folder;

    /** Returns the saved rows, once it is sure that each was printed too. */
    private List<Row> measure(List<Contender> contenders, String... arguments) throws IOException {
        Path file = folder.resolve("results.tsv");
        String with = contenders.stream().map(Options::name).collect(Collectors.joining(","));
        Stream<String> common =
                Stream.of("--driver", "cpu", "--seconds", "1", "--with", with, "--out", file.toString());
        String tables = Fork.of(
                        Bench.class, Stream.concat(common, Stream.of(arguments)).toArray(String[]::new))
                .options("-Dbench.home=" + System.getProperty("bench.home"))
                .succeed();
        List<Row> rows = ResultFile.read(file);
        for (Row row : rows) {
            assertEquals(contenders, List.copyOf(row.results().keySet()));
            assertTrue(tables.contains("| " + row.measured().title() + " "), tables);
        }
        return rows;
    }

    @Test
    void eachOfOursRunsFromThePackedFolder() throws IOException {
        List<Contender> ours =
                Stream.of(Contender.values()).filter(Contender::isOurs).toList();
        assertEquals(1, measure(ours, "--only", "job", "interfaces").size());
    }

    @Test
    void eachDropInMakesEachSingleCall() throws IOException {
        List<Contender> dropIns = List.of(Contender.FERROCL_UNDER_LOW_LEVEL, Contender.FERROCL_UNDER_LWJGL2);
        assertEquals(Work.NATIVES.size(), measure(dropIns, "natives").size());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "cals | is none of: summary sizes",
                "--driver tpu | is none of: idle cpu gpu",
                "--seconds 0 | whole number",
                "--forks many | --forks takes a whole number",
                "--seconds | needs a value",
                "--fast yes | no option --fast",
                "--only job calls | none of the chosen work"
            })
    void aWrongArgumentIsExplained(String arguments, String explanation) {
        String message = assertThrows(
                        IllegalArgumentException.class, () -> new Options(List.of(arguments.split(" ", -1))))
                .getMessage();
        assertTrue(message.contains(explanation), message);
    }
}
