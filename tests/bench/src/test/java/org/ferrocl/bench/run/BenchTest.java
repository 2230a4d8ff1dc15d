package org.ferrocl.bench.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.ferrocl.bench.report.ResultFile;
import org.ferrocl.bench.report.Row;
import org.ferrocl.testing.Fork;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchTest {
    @Test
    void eachOfOursRunsFromThePackedFolder(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("results.tsv");
        String with = "ferrocl-jocl,ferrocl-under-jocl,ferrocl-low-level,ferrocl-javacl,ferrocl-under-lwjgl2";
        String tables = Fork.of(
                        Bench.class,
                        "--driver",
                        "cpu",
                        "--seconds",
                        "1",
                        "--only",
                        "job",
                        "--with",
                        with,
                        "--out",
                        file.toString(),
                        "interfaces")
                .options("-Dbench.home=" + System.getProperty("bench.home"))
                .succeed();
        List<Row> rows = ResultFile.read(file);
        assertEquals(1, rows.size());
        Set<Contender> measured = rows.get(0).results().keySet();
        assertEquals(
                List.of(Contender.values()).stream().filter(Contender::isOurs).toList(), List.copyOf(measured));
        assertTrue(tables.contains("| Upload, kernel, download, 64 MiB |"), tables);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "cals | is none of: summary sizes",
                "--driver tpu | is none of: idle cpu gpu",
                "--seconds 0 | whole number",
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
