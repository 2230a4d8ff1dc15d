package org.ferrocl.bench.report;

import static org.ferrocl.bench.run.Case.MIB;
import static org.ferrocl.bench.run.Contender.*;
import static org.ferrocl.bench.run.Driver.CPU;
import static org.ferrocl.bench.run.Driver.GPU;
import static org.ferrocl.bench.run.Driver.IDLE;
import static org.ferrocl.bench.work.Work.*;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.ferrocl.bench.run.Contender;
import org.ferrocl.bench.run.Driver;
import org.ferrocl.bench.work.Work;

/** The speeds that FerroCL aims at, and how the results meet them. */
public final class Targets {
    private record Target(
            String title,
            double least,
            Predicate<Row> rows,
            List<Contender> ours,
            Function<Contender, List<Contender>> against) {}

    private record Outcome(Row row, Contender contender, double speed) {
        String where() {
            return contender.title + ": " + row.measured().title() + " (" + row.driver() + ")";
        }
    }

    private static final List<Contender> FACADES = List.of(FERROCL_JOCL, FERROCL_LOW_LEVEL, FERROCL_JAVACL);
    private static final List<Contender> DROP_INS =
            List.of(FERROCL_UNDER_JOCL, FERROCL_UNDER_LOW_LEVEL, FERROCL_UNDER_LWJGL2);

    /** Those whose transfers carry the buffer object, without which nothing can be pinned. */
    private static final List<Contender> PINNING =
            List.of(FERROCL_JOCL, FERROCL_UNDER_JOCL, FERROCL_LOW_LEVEL, FERROCL_JAVACL);

    private static final List<Contender> OUR_JOCL = List.of(FERROCL_JOCL);
    private static final List<Contender> OUR_JAVACL = List.of(FERROCL_JAVACL);

    private static final List<Target> ALL = List.of(
            new Target(
                    "GPU write or read from 16 MiB, against pinned C",
                    0.9,
                    from(16 * MIB, GPU, WRITE, READ),
                    PINNING,
                    ours -> List.of(C_PINNED)),
            new Target(
                    "GPU write + read of 64 MiB, against the fastest peer",
                    4,
                    from(64 * MIB, GPU, ROUND_TRIP),
                    PINNING,
                    ours -> PEERS),
            new Target("GPU job of 64 MiB, against the fastest peer", 3, on(GPU, JOB), PINNING, ours -> PEERS),
            new Target(
                    "GPU write or read of 1 to 2 MiB, against JOCL",
                    2.5,
                    from(MIB, GPU, WRITE, READ).and(row -> row.measured().size() <= 2 * MIB),
                    OUR_JOCL,
                    Targets::stock),
            new Target("GPU arrays from 64 MiB, against JOCL", 3, from(64 * MIB, GPU, ARRAY), OUR_JOCL, Targets::stock),
            new Target(
                    "Event with a callback on a CPU, against JOCL",
                    3,
                    on(CPU, CALLBACK, QUEUED_CALLBACK),
                    OUR_JOCL,
                    Targets::stock),
            new Target("Start-up on a CPU, against JOCL", 2, on(CPU, START), OUR_JOCL, Targets::stock),
            new Target(
                    "Six arguments + launch when idle, against JOCL", 2, on(IDLE, ARGUMENTS), OUR_JOCL, Targets::stock),
            new Target(
                    "Enqueue calls when idle, against JavaCL",
                    5,
                    on(IDLE, WRITE, READ, QUEUED_WRITE, LAUNCH),
                    OUR_JAVACL,
                    Targets::stock),
            new Target(
                    "`Pointer` elements, against BridJ",
                    5,
                    row -> row.measured().work() == ELEMENT,
                    OUR_JAVACL,
                    Targets::stock),
            new Target("Facades on any driver, against stock", 1, row -> true, FACADES, Targets::stock),
            new Target(
                    "Facades on a real driver, against LWJGL 3",
                    0.95,
                    Targets::isReal,
                    FACADES,
                    ours -> List.of(LWJGL3)),
            new Target(
                    "Drop-in natives on a real driver, against stock",
                    0.95,
                    Targets::isReal,
                    DROP_INS,
                    Targets::stock));

    private Targets() {}

    private static List<Contender> stock(Contender ours) {
        return List.of(ours.replaced());
    }

    /** Whether a real driver took part. */
    private static boolean isReal(Row row) {
        return row.driver() != IDLE && row.measured().work() != ELEMENT;
    }

    private static Predicate<Row> on(Driver driver, Work... works) {
        return from(0, driver, works);
    }

    private static Predicate<Row> from(int size, Driver driver, Work... works) {
        return row -> row.driver() == driver
                && row.measured().size() >= size
                && List.of(works).contains(row.measured().work());
    }

    /** A table of each target that the rows bear on, with its worst result. */
    public static String of(List<Row> rows) {
        List<List<String>> lines = new ArrayList<>();
        lines.add(List.of("Speed", "Target", "Met", "Worst", "Where"));
        for (Target target : ALL) {
            List<Outcome> outcomes = worstFirst(target, rows);
            if (!outcomes.isEmpty()) {
                long met =
                        outcomes.stream().filter(it -> it.speed >= target.least).count();
                Outcome worst = outcomes.get(0);
                lines.add(List.of(
                        target.title,
                        Tables.times(target.least),
                        met + " of " + outcomes.size(),
                        Tables.times(worst.speed),
                        worst.where()));
            }
        }
        return "\n### Targets\n\n" + Tables.markdown(lines);
    }

    private static List<Outcome> worstFirst(Target target, List<Row> rows) {
        List<Outcome> outcomes = new ArrayList<>();
        for (Row row : rows.stream().filter(target.rows).toList()) {
            for (Contender ours : target.ours) {
                row.speed(ours, target.against.apply(ours))
                        .ifPresent(speed -> outcomes.add(new Outcome(row, ours, speed)));
            }
        }
        outcomes.sort(Comparator.comparingDouble(Outcome::speed));
        return outcomes;
    }
}
