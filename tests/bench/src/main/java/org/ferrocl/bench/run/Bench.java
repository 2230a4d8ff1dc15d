package org.ferrocl.bench.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ferrocl.bench.report.Chart;
import org.ferrocl.bench.report.ResultFile;
import org.ferrocl.bench.report.Row;
import org.ferrocl.bench.report.Tables;
import org.ferrocl.bench.report.Targets;
import org.ferrocl.bench.work.Work;

/** The command behind scripts/bench. */
public final class Bench {
    private Bench() {}

    public static void main(String[] args) throws InterruptedException {
        try {
            System.exit(run(List.of(args)) ? 0 : 1);
        } catch (IllegalArgumentException | IllegalStateException | IOException e) {
            System.err.println(e instanceof IOException ? e : e.getMessage());
            System.exit(2);
        }
    }

    private static boolean run(List<String> arguments) throws IOException, InterruptedException {
        switch (arguments.isEmpty() ? "" : arguments.get(0)) {
            case "-h", "--help" -> System.out.println(Options.USAGE);
            case "report" -> {
                require(arguments.size() > 1);
                List<Row> rows = new ArrayList<>();
                for (String file : arguments.subList(1, arguments.size())) {
                    rows.addAll(ResultFile.read(Path.of(file)));
                }
                System.out.print(Tables.of(rows) + Targets.of(rows));
            }
            case "chart" -> {
                require(arguments.size() == 3);
                Files.writeString(Path.of(arguments.get(2)), Chart.of(ResultFile.read(Path.of(arguments.get(1)))));
            }
            default -> {
                return measure(new Options(arguments));
            }
        }
        return true;
    }

    private static void require(boolean isWellFormed) {
        if (!isWellFormed) {
            throw new IllegalArgumentException(Options.USAGE);
        }
    }

    /** Gives each case its share of the time that is left. Returns whether all of ours gave right results. */
    private static boolean measure(Options options) throws IOException, InterruptedException {
        long end = System.nanoTime() + options.seconds * 1_000_000_000L;
        Driver driver = options.driver == null ? Driver.best() : options.driver;
        String machine = machine(driver);
        double weightLeft = options.forks
                * options.groups.stream()
                        .mapToDouble(group -> options.cases(group).stream()
                                        .mapToDouble(Case::weight)
                                        .sum()
                                * options.contenders(group).size())
                        .sum();
        Results results = new Results(machine, driver);
        boolean didOursFail = false;
        System.err.println("Measuring for about " + options.seconds + " s on " + machine);
        for (int fork = 0; fork < options.forks; fork++) {
            try (Session session = new Session(driver)) {
                for (Group group : options.groups) {
                    List<Contender> contenders = options.contenders(group);
                    for (Case measured : options.cases(group)) {
                        if (measured.work() != Work.START) {
                            session.start(contenders);
                        }
                        double weight = measured.weight() * contenders.size();
                        double seconds = (end - System.nanoTime()) / 1e9 * weight / weightLeft;
                        weightLeft -= weight;
                        results.add(group, measured, session.measure(measured, contenders, seconds));
                        if (options.out != null) {
                            ResultFile.write(options.out, results.rows());
                        }
                    }
                }
                didOursFail |= session.didOursFail();
            }
        }
        System.out.print(Tables.of(results.rows()));
        return !didOursFail;
    }

    private static String machine(Driver driver) {
        String device = driver.device()
                .orElseThrow(() -> new IllegalStateException("There is no OpenCL device for --driver "
                        + Options.name(driver) + ". On Debian, pocl-opencl-icd gives a CPU device."));
        return (driver == Driver.IDLE ? "the idle driver over " : "") + device + ", "
                + Runtime.getRuntime().availableProcessors() + " cores, Java " + System.getProperty("java.version");
    }
}
