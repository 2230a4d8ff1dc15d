package org.ferrocl.bench.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.ferrocl.bench.work.Work;

/** What to measure, from the command line. */
final class Options {
    static final String USAGE =
            """
            Usage: scripts/bench [OPTION...] [GROUP...]    measures, and prints tables
                   scripts/bench report FILE...            prints the tables of saved results, and the targets
                   scripts/bench chart FILE SVG            draws the group "sizes" of saved results
                   scripts/bench pack                      fills build/bench/, which needs only Java to run elsewhere

            Groups: %s (default: summary)

              --driver NAME     %s (default: a GPU if there is one)
              --seconds N       the time to spend, in all (default: 50 for each group and fork)
              --forks N         measures everything that many times, with new processes each time (default: 1)
              --out FILE        saves the results, each as soon as it is measured
              --only WORK,...   %s
              --with NAME,...   %s""".formatted(names(Group.class), names(Driver.class), names(Work.class), names(Contender.class));

    private static final int SECONDS_PER_GROUP = 50;

    final List<Group> groups = new ArrayList<>();
    Driver driver;
    int seconds;
    int forks = 1;
    Path out;
    private List<Work> works = List.of(Work.values());
    private List<Contender> contenders;

    /** Throws IllegalArgumentException with a message for the user. */
    Options(List<String> arguments) {
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String argument = rest.next();
            if (!argument.startsWith("-")) {
                groups.add(parse(Group.class, argument));
                continue;
            }
            if (!rest.hasNext()) {
                throw new IllegalArgumentException(argument + " needs a value");
            }
            String value = rest.next();
            switch (argument) {
                case "--driver" -> driver = parse(Driver.class, value);
                case "--seconds" -> seconds = parseCount(argument, value);
                case "--forks" -> forks = parseCount(argument, value);
                case "--out" -> out = Path.of(value);
                case "--only" -> works = parseList(Work.class, value);
                case "--with" -> contenders = parseList(Contender.class, value);
                default -> throw new IllegalArgumentException("There is no option " + argument);
            }
        }
        if (groups.isEmpty()) {
            groups.add(Group.SUMMARY);
        }
        if (groups.stream().allMatch(group -> cases(group).isEmpty())) {
            throw new IllegalArgumentException("The chosen groups have none of the chosen work");
        }
        if (seconds == 0) {
            seconds = SECONDS_PER_GROUP * groups.size() * forks;
        }
    }

    List<Case> cases(Group group) {
        return group.cases().stream().filter(it -> works.contains(it.work())).toList();
    }

    List<Contender> contenders(Group group) {
        return contenders == null ? group.contenders() : contenders;
    }

    private static int parseCount(String option, String text) {
        if (!text.matches("[1-9][0-9]{0,5}")) {
            throw new IllegalArgumentException(option + " takes a whole number from 1 to 999999, not \"" + text + "\"");
        }
        return Integer.parseInt(text);
    }

    private static <E extends Enum<E>> List<E> parseList(Class<E> type, String list) {
        return Arrays.stream(list.split(",", -1))
                .map(name -> parse(type, name))
                .distinct()
                .toList();
    }

    private static <E extends Enum<E>> E parse(Class<E> type, String name) {
        return Arrays.stream(type.getEnumConstants())
                .filter(it -> name(it).equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("\"" + name + "\" is none of: " + names(type)));
    }

    private static String names(Class<? extends Enum<?>> type) {
        return Arrays.stream(type.getEnumConstants()).map(Options::name).collect(Collectors.joining(" "));
    }

    static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
