package org.ferrocl.bench.report;

import java.util.Collection;
import java.util.Map;
import java.util.OptionalDouble;
import org.ferrocl.bench.run.Case;
import org.ferrocl.bench.run.Contender;
import org.ferrocl.bench.run.Driver;
import org.ferrocl.bench.run.Group;

/** One case, as the contenders did it in turn. Only figures of one row are compared. */
public record Row(String machine, Driver driver, Group group, Case measured, Map<Contender, Measurement> results) {
    /** How many times as fast the contender is as the fastest of the others, if it and any of them were measured. */
    OptionalDouble speed(Contender contender, Collection<Contender> others) {
        return others.stream()
                .filter(other -> results.containsKey(contender) && results.containsKey(other))
                .mapToDouble(other ->
                        results.get(other).nanos() / results.get(contender).nanos())
                .min();
    }
}
