package org.ferrocl.bench.run;

import static org.ferrocl.bench.run.Contender.JOCL;
import static org.ferrocl.bench.run.Contender.LWJGL2;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ferrocl.bench.report.Measurement;
import org.ferrocl.bench.work.Work;
import org.junit.jupiter.api.Test;

class ResultsTest {
    private final Results results = new Results("a machine", Driver.CPU);

    private void fork(double nanos, Contender... contenders) {
        Map<Contender, List<double[]>> trials = new EnumMap<>(Contender.class);
        for (Contender contender : contenders) {
            trials.computeIfAbsent(contender, it -> new ArrayList<>()).add(new double[] {0, nanos});
        }
        results.add(Group.CALLS, new Case(Work.WRITE, 64), trials);
    }

    @Test
    void aFigureIsTheMedianOfAllForks() {
        fork(90, JOCL);
        fork(20, JOCL);
        fork(10, JOCL);
        assertEquals(1, results.rows().size());
        Measurement measured = results.rows().get(0).results().get(JOCL);
        assertEquals(20, measured.nanos());
        assertEquals(3, measured.iterations());
    }

    @Test
    void aFailureInOneForkVoidsTheFigure() {
        fork(10, JOCL, LWJGL2);
        fork(10, JOCL);
        fork(10, JOCL, LWJGL2);
        assertEquals(Set.of(JOCL), results.rows().get(0).results().keySet());
    }
}
