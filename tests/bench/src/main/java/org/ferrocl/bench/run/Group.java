package org.ferrocl.bench.run;

import static org.ferrocl.bench.run.Case.GIB;
import static org.ferrocl.bench.run.Case.KIB;
import static org.ferrocl.bench.run.Case.MIB;
import static org.ferrocl.bench.run.Contender.*;
import static org.ferrocl.bench.work.Work.*;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.ferrocl.bench.work.Work;

/** One table: cases against contenders. */
public enum Group {
    SUMMARY("Blocking transfers", true),
    SIZES("Blocking transfers by size", true),
    INTERFACES("Large transfers through each interface", true),
    SHAPES("Other kinds of transfer", true),
    CALLS("Calls", false),
    OBJECTS("Objects and queries", false),
    NATIVES("Calls that leave the device nothing to do", false),
    STARTUP("Start-up", false);

    private static final int THREADS = 4;

    public final String title;
    public final boolean isBandwidth;

    Group(String title, boolean isBandwidth) {
        this.title = title;
        this.isBandwidth = isBandwidth;
    }

    List<Contender> contenders() {
        return switch (this) {
            case SUMMARY -> List.of(FERROCL_JOCL, JOCL, C_PINNED);
            case SIZES -> List.of(FERROCL_JOCL, JOCL, C, C_PINNED);
            case INTERFACES -> allBut(FERROCL_UNDER_LOW_LEVEL);
            case SHAPES -> List.of(FERROCL_JOCL, FERROCL_UNDER_JOCL, JOCL, FERROCL_JAVACL, JAVACL, LWJGL3);
            case CALLS, OBJECTS -> allBut(FERROCL_UNDER_LOW_LEVEL, C_PINNED);
            case NATIVES -> List.of(FERROCL_UNDER_LOW_LEVEL, LOW_LEVEL, FERROCL_UNDER_LWJGL2, LWJGL2);
            case STARTUP -> allBut(FERROCL_LOW_LEVEL, FERROCL_UNDER_LOW_LEVEL, LOW_LEVEL, C_PINNED);
        };
    }

    /** Small cases come first: they get the code compiled. */
    List<Case> cases() {
        return switch (this) {
            case SUMMARY ->
                join(bothWays(64, 64 * KIB, MIB, 2 * MIB, 16 * MIB, 64 * MIB, 256 * MIB), sizes(ONCE, MIB, 16 * MIB));
            case SIZES ->
                bothWays(
                        64, KIB, 16 * KIB, 64 * KIB, 256 * KIB, MIB, 2 * MIB, 4 * MIB, 16 * MIB, 64 * MIB, 256 * MIB,
                        GIB);
            case INTERFACES ->
                join(bothWays(MIB, 16 * MIB, 256 * MIB), sizes(ROUND_TRIP, 64 * MIB), sizes(JOB, 64 * MIB));
            case SHAPES ->
                join(
                        sizes(ODD, MIB, 64 * MIB),
                        sizes(RECTANGLE, 64 * MIB),
                        sizes(IMAGE, 64 * MIB),
                        sizes(ARRAY, 64 * KIB, MIB, 64 * MIB),
                        sizes(ONCE, MIB, 64 * MIB),
                        sizes(TWICE, 4 * MIB, 64 * MIB),
                        List.of(new Case(ROUND_TRIP, 16 * MIB, THREADS)));
            case CALLS ->
                join(
                        small(WRITE, READ, QUEUED_WRITE, SCATTERED_WRITE, RECTANGLE, IMAGE, ARRAY),
                        small(LAUNCH, ARGUMENTS, LAUNCH_AND_WAIT, MAP, EVENT, CALLBACK, QUEUED_CALLBACK),
                        List.of(new Case(QUEUED_WRITE, 64, THREADS), new Case(ARGUMENTS, 64, THREADS)));
            case OBJECTS -> join(small(CREATE_BUFFER, CREATE_KERNEL, QUERY), sizes(ELEMENT, 64 * KIB));
            case NATIVES -> small(Work.NATIVES.toArray(Work[]::new));
            case STARTUP -> small(START);
        };
    }

    private static List<Case> bothWays(int... sizes) {
        return Arrays.stream(sizes)
                .boxed()
                .flatMap(size -> Stream.of(new Case(WRITE, size), new Case(READ, size)))
                .toList();
    }

    private static List<Case> sizes(Work work, int... sizes) {
        return Arrays.stream(sizes).mapToObj(size -> new Case(work, size)).toList();
    }

    private static List<Case> small(Work... works) {
        return Arrays.stream(works).map(work -> new Case(work, 64)).toList();
    }

    @SafeVarargs
    private static List<Case> join(List<Case>... lists) {
        Stream.Builder<Case> all = Stream.builder();
        for (List<Case> list : lists) {
            list.forEach(all);
        }
        return all.build().toList();
    }
}
