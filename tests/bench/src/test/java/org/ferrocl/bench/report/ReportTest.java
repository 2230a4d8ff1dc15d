package org.ferrocl.bench.report;

import static org.ferrocl.bench.run.Case.MIB;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.ferrocl.bench.run.Case;
import org.ferrocl.bench.run.Contender;
import org.ferrocl.bench.run.Driver;
import org.ferrocl.bench.run.Group;
import org.ferrocl.bench.work.Work;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class ReportTest {
    private static final List<Row> ROWS = List.of(row(16 * MIB, 40), row(64 * MIB, 50));

    private static Row row(int size, double ourRate) {
        return new Row(
                "R&D <GPU>",
                Driver.GPU,
                Group.SIZES,
                new Case(Work.WRITE, size, 1),
                Map.of(
                        Contender.FERROCL_JOCL,
                        at(size, ourRate),
                        Contender.JOCL,
                        at(size, 10),
                        Contender.C_PINNED,
                        at(size, 50)));
    }

    private static Measurement at(int size, double gigabytesPerSecond) {
        return new Measurement(size / gigabytesPerSecond, 0, 3, 0);
    }

    private static void assertHasLine(String expected, String table) {
        assertTrue(table.replaceAll(" +", " ").contains(expected), table);
    }

    @Test
    void aMeasurementIsTheMedianOfAllIterationsAndTheLeastAllocation() {
        assertEquals(
                new Measurement(20, 1, 5, 8),
                Measurement.of(List.of(new double[] {16, 1000, 10, 30}, new double[] {8, 20, 5})));
    }

    @Test
    void aTableGivesRatesAndTheSpeedAgainstStock() {
        assertHasLine("| Write, 16 MiB | 40 (4×) | 10 | 50 |", Tables.of(ROWS).replaceAll("\\.0+\\b", ""));
    }

    @Test
    void aTargetIsJudgedByItsWorstCase() {
        assertHasLine("pinned C | 0.90× | 1 of 2 | 0.80× | FerroCL JOCL: Write, 16 MiB (GPU) |", Targets.of(ROWS));
    }

    @Test
    void resultsSurviveTheirFileAndADamagedLineIsNamed(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("results.tsv");
        ResultFile.write(file, ROWS);
        assertEquals(ROWS, ResultFile.read(file));
        Files.writeString(file, "cut short\n", StandardOpenOption.APPEND);
        assertTrue(assertThrows(IllegalArgumentException.class, () -> ResultFile.read(file))
                .getMessage()
                .startsWith("Line 8 of"));
    }

    @Test
    void theChartIsWellFormedAndPutsPointsOnItsAxes() throws Exception {
        Document svg = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(Chart.of(ROWS))));
        String ours = svg.getElementsByTagName("polyline")
                .item(2)
                .getAttributes()
                .getNamedItem("points")
                .getNodeValue();
        assertEquals("320.0,120.0 350.0,70.0", ours);
    }
}
