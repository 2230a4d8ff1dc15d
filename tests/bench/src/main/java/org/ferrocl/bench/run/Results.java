package org.ferrocl.bench.run;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ferrocl.bench.report.Measurement;
import org.ferrocl.bench.report.Row;

/**
 * The trials of all forks so far. Two processes of one contender differ by some percent for as long as they run, with
 * where their code and data have come to lie, and only more processes even that out.
 */
final class Results {
    private record Key(Group group, Case measured) {}

    private final String machine;
    private final Driver driver;
    private final Map<Key, Map<Contender, List<double[]>>> trials = new LinkedHashMap<>();

    Results(String machine, Driver driver) {
        this.machine = machine;
        this.driver = driver;
    }

    /** Takes one fork's trials. A contender that has none in any one fork gets no figure. */
    void add(Group group, Case measured, Map<Contender, List<double[]>> more) {
        trials.merge(new Key(group, measured), more, (earlier, later) -> {
            earlier.keySet().retainAll(later.keySet());
            earlier.forEach((contender, its) -> its.addAll(later.get(contender)));
            return earlier;
        });
    }

    List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        trials.forEach((key, all) -> {
            Map<Contender, Measurement> measurements = new EnumMap<>(Contender.class);
            all.forEach((contender, its) -> measurements.put(contender, Measurement.of(its)));
            rows.add(new Row(machine, driver, key.group, key.measured, measurements));
        });
        return rows;
    }
}
